# Prints a scenario's formula as it is written: its functions, and the constants that are not its
# title or the like. The comments between them stay behind, since a report may go to a client.

{
  sub(/\r$/, "")
  code = $0
  gsub(/"([^"\\]|\\.)*"|\/\/.*/, "", code)
}

!depth && !is_open && code ~ /(PORTABLE|const(expr)?|struct|inline|#define)[ \t]/ {
  is_open = 1
  is_wanted = code !~ /struct +Inputs|roughMargin|exactProbability|k(Title|Outcome|Story|(Project1)?Reference|Correlations)[^A-Za-z]/
  if (is_wanted && code ~ /PORTABLE/ && printed) print ""
}

is_open {
  if (is_wanted) print
  printed += is_wanted
  depth += gsub(/[{]/, "{", code) - gsub(/[}]/, "}", code)
  if (depth <= 0 && code ~ /^#.*[^\\]$|[;}][ \t]*$/) is_open = depth = 0
}
