# Answers from variables.txt.

# groups_of GOAL: the words of the table's second column that stand for that command.
groups_of() {
  local goal=$1 groups=$1
  if [[ $goal == submit || ($goal == estimate && ${SUBMIT:-} == 1) ]]; then groups+="|job"; fi
  if [[ $goal == submit ]]; then goal=sweep groups+="|sweep"; fi
  if [[ $goal == sweep && ${AXES:-} && ${PROGRAM:-} ]]; then goal=axes groups=${groups/sweep/axes}"|build"; fi
  if [[ $goal == sweep && ${KERNELS:-}${PROGRAM:-} ]]; then groups+="|user-code"; fi
  if has_word "$goal" "sweep estimate outcomes bench exact montecarlo dieharder"; then groups+="|scenario|build"; fi
  if has_word "$goal" "check doctor setup test lint"; then groups+="|build"; fi
  say "$groups"
}

# variables_for GOAL: "name|default|kept|mistaken" for each variable that the command takes.
variables_for() {
  awk -F ' *[|] *' -v OFS='|' -v "wanted= ($(groups_of "$1")) " \
    '/^[A-Z]/ && (" " $2 " ") ~ wanted { print $1, $3, $4, $5 }' scripts/lib/variables.txt
}

# kept_variables GOAL [HOW]: the names of those that a run remembers; with HOW, only the `yes` or `list`.
kept_variables() { variables_for "$1" | awk -F '|' -v "how=${2:-yes|list}" '$3 ~ how { print $1 }'; }

# use_defaults GOAL: for those of its variables that are still empty.
use_defaults() {
  local name default
  while IFS='|' read -r name default _; do
    [[ ${!name:-} || $default == '('* ]] || printf -v "$name" %s "$default"
  done < <(variables_for "$1")
}

# default_of GOAL NAME
default_of() { variables_for "$1" | awk -F '|' -v "name=$2" '$1 == name { print $2 }'; }

# make keeps the spaces before a comment in local.mk, as in `SEED = 7 # lucky`.
trim_variables() {
  local name
  while read -r name; do
    [[ ! ${!name:-} =~ ^(.*[^[:blank:]])?[[:blank:]]+$ ]] || printf -v "$name" %s "${BASH_REMATCH[1]}"
  done < <(sed -n 's/^\([A-Z][A-Z0-9_]*\) *|.*/\1/p' scripts/lib/variables.txt)
}
