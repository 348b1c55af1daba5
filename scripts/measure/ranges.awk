# Checks the environment's RANGES against the scenario header on stdin, and prints them as C++.

function refuse(cause) {
  print "error: RANGES: " cause > "/dev/stderr"
  exit 1
}

function number(text, override) {
  if (text !~ /^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$/ || text + 0 > 1e30 || text + 0 < -1e30)
    refuse("'" text "' in '" override "' is not a finite number (at most 1e30)")
  return text + 0
}

{
  sub(/\/\/.*/, "")
  while (match($0, /INPUT[ \t]*\([ \t]*[A-Za-z_][A-Za-z0-9_]*/)) {
    name = substr($0, RSTART, RLENGTH)
    $0 = substr($0, RSTART + RLENGTH)
    sub(/.*[( \t]/, "", name)
    known[name] = 1
    names = names " " name
  }
}

END {
  count = split(ENVIRON["RANGES"], overrides, /[, \t\r\n]+/)
  for (i = 1; i <= count; i++) {
    override = overrides[i]
    if (override == "") continue
    if (override !~ /^[^=]+=[^=:]+(:[^=:]+)?$/) refuse("write name=min:max or name=value, not '" override "'")
    parts = split(override, part, /[=:]/)
    if (!(part[1] in known)) refuse("there is no input '" part[1] "'. The inputs are:" names)
    if (seen[part[1]]++) refuse(part[1] " is given twice")
    low = number(part[2], override)
    high = number(part[parts], override)
    if (low > high) refuse("the minimum is above the maximum in '" override "'")
    printf "{\"%s\", uniform(%.17e, %.17e)}, ", part[1], low, high
  }
}
