# Prints the environment's CORRELATIONS and RANGES, a line each, as the C++ that params.h takes. Then
# comes a line for each empirical input: its name, then what its brackets hold.
#
# INPUTS names the scenario's inputs, if they are known, and the input is scenarios/distributions.txt.
# Only those names, and numbers, get through. Whether a distribution's parameters or a set of
# correlations are possible is for the compiler to say.

function refuse(cause) {
  print "error: " variable ": " cause > "/dev/stderr"
  exit 1
}

function check_input(name,    inputs) {
  inputs = ENVIRON["INPUTS"]
  sub(/\[.*/, "", name)
  if (inputs != "" && !index(" " inputs " ", " " name " ")) refuse("there is no input '" name "'. The inputs are: " inputs)
}

function is_number_within(text, most) {
  return text ~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ && text + 0 >= -most && text + 0 <= most
}

function number(text) {
  if (!is_number_within(text, 1e30)) refuse("'" text "' in '" override "' is not a finite number (at most 1e30)")
  return sprintf("%.17e", text)
}

# Splits text into parts at the commas and spaces that are outside brackets, and counts the parts.
function split_outside(text, parts,    count, depth, i, letter, part) {
  for (i = 1; i <= length(text) + 1; i++) {
    letter = substr(text, i, 1)
    depth += (letter == "(") - (letter == ")")
    if (letter != "" && (depth > 0 || letter !~ /[, \t\r\n]/)) part = part letter
    else if (part != "") {
      parts[++count] = part
      part = ""
    }
  }
  return count
}

function call(name, inside,    count, given, wanted, i, text) {
  if (!(name in parameters)) refuse("there is no distribution '" name "'. There are:" forms)
  count = split_outside(inside, given)
  if (count != split(parameters[name], wanted, ",")) refuse("write " name "(" parameters[name] "), not '" override "'")
  for (i = 1; i <= count; i++)
    text = text (i > 1 ? ", " : "") (wanted[i] == "distribution" ? distribution(given[i]) : number(given[i]))
  if (name == "uniform" && given[1] + 0 > given[2] + 0) refuse("the minimum is above the maximum in '" override "'")
  return name "(" text ")"
}

function distribution(text,    open) {
  if (text ~ /^empirical\(/) refuse("write name=empirical(file) or name=empirical(file,column), not '" override "'")
  open = index(text, "(")
  if (text ~ /^[A-Za-z]+\(.*\)$/) return call(substr(text, 1, open - 1), substr(text, open + 1, length(text) - open - 1))
  if (text ~ /^[^:~()]+$/) return call("fixed", text)
  if (text ~ /^[^:~()]+:[^:~()]+$/ && sub(/:/, ",", text)) return call("uniform", text)
  if (text ~ /^[^:~()]+~[^:~()]+$/ && sub(/~/, ",", text)) return call("normal", text)
  refuse_form()
}

function refuse_form() { refuse("write name=min:max, name=value or name=normal(mean,deviation), not '" override "'") }

function print_ranges(text,    count, overrides, at, name, value, seen, is_measured, measured) {
  count = split_outside(text, overrides)
  for (at = 1; at <= count; at++) {
    override = overrides[at]
    if (override ~ /^[^=(]*\[/) refuse("it sets a whole array, so leave out the index in '" override "', or make that element an INPUT of its own")
    if (override !~ /^[A-Za-z_][A-Za-z0-9_]*=/) refuse_form()
    name = substr(override, 1, index(override, "=") - 1)
    value = substr(override, index(override, "=") + 1)
    check_input(name)
    if (seen[name]++) refuse(name " is given twice")
    is_measured = value ~ /^empirical\([^\t\r\n]+\)$/
    if (is_measured) measured = measured "\n" name " " substr(value, 11, length(value) - 11)
    printf "{\"%s\", %s}, ", name, is_measured ? "measured_" name : distribution(value)
  }
  print measured
}

function print_correlations(text,    name, count, pairs, at, part, seen) {
  gsub(/[ \t]*=[ \t]*/, "=", text)
  gsub(/[ \t]*:[ \t]*/, ":", text)
  gsub(/[,;\t\r\n]/, " ", text)
  name = "[A-Za-z_][A-Za-z0-9_]*(\\[[0-9]+\\])?"
  count = split(text, pairs, " ")
  for (at = 1; at <= count; at++) {
    if (pairs[at] !~ "^" name ":" name "=[^:=]+$") refuse("write each pair as in a:b=0.8, not '" pairs[at] "'")
    split(pairs[at], part, /[:=]/)
    check_input(part[1])
    check_input(part[2])
    if (!is_number_within(part[3], 1)) refuse("'" part[3] "' in '" pairs[at] "' is not a number from -1 to 1")
    if ((part[1], part[2]) in seen || (part[2], part[1]) in seen) refuse(part[1] ":" part[2] " is given twice")
    seen[part[1], part[2]]
    printf "{\"%s\", \"%s\", %.17e}, ", part[1], part[2], part[3]
  }
  print ""
}

{
  split($0, form, /[()]/)
  parameters[form[1]] = form[2]
  forms = forms " " $0
}

END {
  variable = "CORRELATIONS"
  print_correlations(ENVIRON[variable])
  variable = "RANGES"
  print_ranges(ENVIRON[variable])
}
