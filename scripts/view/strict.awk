# Succeeds if a results.csv is as we write it, or else prints the first thing that is not.
# Names from it become file names and gnuplot values, so every field must be a plain word or number.

function refuse(what) {
  print "line " FNR " " what
  exit 1
}

NF != column_count { refuse("has " NF " fields under " column_count " headings") }
about["unit", "role"] == "extra" && "unit" in column { $column["unit"] = "" } # columns.csv has it, and is read as text
/[^A-Za-z0-9._+,-]/ { refuse("has a field that is neither a plain word nor a number") }
about["backend", "role"] == "series" && get("backend") !~ /^(cuda|openmp)$/ { refuse("names no backend") }

{
  for (i = 1; i <= count_of["knob"] && FILENAME ~ /results\.csv$/; i++)
    if (!(named["knob", i] in column)) refuse("has no " named["knob", i])
  for (i = 1; i <= count_of["series"]; i++) if (get(named["series", i]) == "") refuse("names no " named["series", i])
  for (i = 1; (axis = axis_of_row(i)) != ""; i++)
    if (get(axis) !~ (about[axis, "notation"] == "words" ? "." : "^[1-9][0-9]*$")) refuse("has no " axis)
  for (i = 1; i <= count_of["measure"]; i++) {
    value = get(named["measure", i])
    if (has_figures(named["measure", i])) sub(/^-/, "", value)
    is_needed = i == 1 && !is_unsound("status")
    if (value !~ /^[0-9]+\.?[0-9]*([eE][-+]?[0-9]+)?$/ && (is_needed || value != "")) refuse("has no " named["measure", i])
  }
}
