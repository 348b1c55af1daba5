# Answers from variables.txt.

VARIABLE_TABLE=scripts/common/variables.txt

# takers_in GOAL: the words of the table's second column that stand for that command.
takers_in() {
  local goal=$1 takers=$1
  if [[ $goal == submit || ($goal == estimate && ${SUBMIT:-} == 1) ]]; then takers+=" job"; fi
  if [[ $goal == submit ]]; then goal=sweep takers+=" sweep"; fi
  if [[ $goal == sweep && ${KERNELS:-}${PROGRAM:-} ]]; then takers+=" yours"; fi
  if has_word "$goal" "sweep estimate outcomes bench exact montecarlo dieharder"; then takers+=" scenario build"; fi
  if has_word "$goal" "doctor setup test lint"; then takers+=" build"; fi
  say "$takers"
}

# variable_lines GOAL: "name|default|kept|mistaken" for each variable that the command takes.
variable_lines() {
  awk -F ' *[|] *' -v OFS='|' -v wanted="$(takers_in "$1")" '
    BEGIN { gsub(/ /, "|", wanted) }
    /^[A-Z].*[|]/ && (" " $2 " ") ~ (" (" wanted ") ") { print $1, $3, $4, $5 }' "$VARIABLE_TABLE"
}

# variables_of GOAL [KEPT]: their names; with KEPT, a pattern such as 'yes|list', only those so kept.
variables_of() { variable_lines "$1" | awk -F '|' -v kept="^(${2:-.*})\$" '$3 ~ kept { print $1 }'; }

# use_defaults GOAL: for those of its variables that are still empty.
use_defaults() {
  local name default
  while IFS='|' read -r name default _; do
    [[ ${!name:-} || $default == '('* ]] || printf -v "$name" %s "$default"
  done < <(variable_lines "$1")
}

# default_of GOAL NAME
default_of() { variable_lines "$1" | sed -n "s/^$2|\([^|]*\).*/\1/p"; }

# make keeps the spaces before a comment in local.mk, as in `SEED = 7 # lucky`.
trim_variables() {
  local name
  while read -r name _; do
    [[ $name =~ ^[A-Z][A-Z0-9_]*$ && ${!name:-} =~ ^(.*[^[:blank:]])?[[:blank:]]+$ ]] || continue
    printf -v "$name" %s "${BASH_REMATCH[1]}"
  done <"$VARIABLE_TABLE"
}
