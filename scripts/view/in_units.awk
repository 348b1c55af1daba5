# Another run's columns.csv, then its cells.csv: prints those cells with each measure in this run's unit.
# A lesser measure that cannot be converted is left empty.

# Gives the unit's size, and sets `kind` to what is the same for every spelling of it.
function size_of(unit,    sides, words, count, s, w, size, word) {
  gsub(/ +[Pp]er +|_per_/, "/", unit)
  kind = ""
  size = 1
  for (s = split(unit, sides, "/"); s > 0; s--) {
    for (w = count = split(sides[s], words, /[ _-]+/); w > 0; w--) {
      word = s > 1 && words[w] == "S" ? "s" : words[w]
      size *= (w < count && prefix_size(word, 0) ? prefix_size(word, 0) : term_size(word)) ^ (s > 1 ? -1 : 1)
      if (w == count) kind = (term_dimension ~ /^(unsure)?$/ ? tolower(term_noun) : term_dimension) "/" kind
    }
  }
  sub(/\/s\/s\/$/, "/s/", kind) # GFLOPS/s is GFLOPS
  return size
}

# What one of the other's unit is in this run's, or 0.
function factor_for(name, unit,    size, its_kind) {
  if (unit == "" && about[name, "unit"] == "") return name != HEADLINE || get("label") == about[name, "label"]
  size = size_of(unit)
  its_kind = kind
  size /= size_of(about[name, "unit"])
  return kind == its_kind ? size : 0
}

FILENAME == ARGV[3] && get("role") == "measure" {
  gsub(/"/, "")
  factor[get("name")] = factor_for(get("name"), get("unit"))
  if (get("name") != HEADLINE || (factor[HEADLINE] && get("better") == about[HEADLINE, "better"])) next
  print "error: they do not measure the same: the best is the " about[HEADLINE, "better"] " of " unit_of(HEADLINE) " in " first \
    ", and the " get("better") " of " get(get("unit") == "" ? "label" : "unit") " in " second > "/dev/stderr"
  exit 1
}

FILENAME == ARGV[4] {
  if (FNR == 2) print header_line
  for (name in factor) if (get(name) != "") $column[name] = factor[name] ? sprintf("%.12g", get(name) * factor[name]) : ""
  print
}
