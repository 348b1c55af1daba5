# Prints a scenario's formula as it is written: its functions, and the constants that are not its
# title or the like. The comments between them stay behind, since a report may go to a client.

{
  sub(/\r$/, "")
  code = (is_comment ? "/*" : "") $0
  gsub(/"([^"\\]|\\.)*"|\/\*([^*]|\*+[^*\/])*\*+\/|\/\/.*/, "", code)
  is_comment = sub(/\/\*.*/, "", code)
}

!is_open && code ~ /^ *# *(if|el|endif)/ { print }

!depth && !is_open && code ~ /(PORTABLE|const(expr)?|struct|inline|enum|template|using|typedef|#define)[ \t<]/ {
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
