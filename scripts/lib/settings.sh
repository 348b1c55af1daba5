# Checks the user's variables and puts them in one form. Nothing here builds or writes.
# shellcheck disable=SC2034 # not every script uses all that is set here

MAX_TRIALS=$((1 << 62))

# Whether the digits $1 are at most the digits $2, however many there are.
at_most() { ((${#1} < ${#2})) || { ((${#1} == ${#2})) && [[ ! $1 > $2 ]]; }; }

# parse_count NAME WORD MOST: prints 4096 for 4096, 4K, 2^12 or 4.096e3.
parse_count() {
  local name=$1 word=$2 most=$3 digits='' shift_by=0 zeros
  if [[ $word =~ ^0*([0-9]+)([KkMmGg]?)$ ]]; then
    digits=${BASH_REMATCH[1]}
    case ${BASH_REMATCH[2]} in [Kk]) shift_by=10 ;; [Mm]) shift_by=20 ;; [Gg]) shift_by=30 ;; esac
  elif [[ $word =~ ^2\^([0-9]{1,2})$ ]]; then
    digits=1 shift_by=$((10#${BASH_REMATCH[1]}))
  elif [[ $word =~ ^([1-9][0-9]*)\.?([0-9]*)[eE]\+?([0-9]{1,2})$ ]]; then
    zeros=$((10#${BASH_REMATCH[3]} - ${#BASH_REMATCH[2]}))
    ((zeros < 0)) || digits=${BASH_REMATCH[1]}${BASH_REMATCH[2]}$(printf '%*s' "$zeros" '' | tr ' ' 0)
  fi
  [[ $digits ]] || die "$name: '$word' is not a positive whole number"
  if [[ $digits == 0 ]] || ((shift_by > 62)) || ! at_most "$digits" $((most >> shift_by)); then
    die "$name: $word is outside 1 to $most"
  fi
  say $((digits << shift_by))
}

# words_of TEXT: a word a line, split at spaces and commas, and never taken for a file pattern.
words_of() {
  local words
  read -ra words <<<"${1//[$',\r\n']/ }"
  ((${#words[@]} == 0)) || printf '%s\n' "${words[@]}"
}

# parse_counts NAME LIST MOST: prints the list in order, each number once.
parse_counts() {
  local word count counts=()
  [[ ! $2 =~ [0-9],0[0-9][0-9] ]] || die "$1: commas separate a list, so write '$2' without thousands marks"
  while IFS= read -r word; do
    count=$(parse_count "$1" "$word" "$3") || exit
    counts[count]=$count
  done < <(words_of "$2")
  ((${#counts[@]} > 0)) || die "$1 is empty"
  say "${counts[*]}"
}

parse_trial_counts() {
  local counts count nearest
  counts=$(parse_counts NUMTRIALS "$1" "$MAX_TRIALS") || exit
  for count in $counts; do
    nearest=$((count < 1024 ? 1024 : (count + 512) / 1024 * 1024))
    ((count == nearest)) || die "NUMTRIALS: $count is not a multiple of 1024; the nearest is $nearest"
  done
  say "$counts"
}

# axis_values VARIABLE WORD: a line for each value that it stands for. 4K is 4096, and 1..3 is 1, 2 and 3.
axis_values() {
  local ends=() end count='[1-9][0-9]*[KkMmGg]|2\^[0-9]+|[1-9][0-9]*[eE]([0-9]|1[0-5])' whole
  local number='[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?'
  whole="-?(0|[1-9][0-9]{0,17})|$count"
  if [[ $2 =~ ^($count)$ ]]; then
    parse_count "$1" "$2" "$MAX_TRIALS"
  elif [[ $2 == *..* || $2 =~ ^($number|$count)[-:]($number|$count)(:.*)?$ ]]; then
    for end in "${2%%..*}" "${2#*..}"; do [[ ! $end =~ ^($whole)$ ]] || ends+=("$(axis_values "$1" "$end")"); done
    ((${#ends[@]} == 2 && ends[0] <= ends[1] && ends[1] - ends[0] < 1000)) ||
      die "$1: write a range as 1..20, of at most 1000 whole numbers, or list the values; not '$2'"
    seq -- "${ends[@]}"
  else
    [[ ! $2 =~ ^0[0-9][0-9]$ ]] || die "$1: commas separate a list, so write its values without thousands marks"
    [[ $2 =~ ^(-?[A-Za-z0-9_][A-Za-z0-9_.-]*|$number)$ ]] || die "$1: '$2' is not a plain word or number"
    say "$2"
  fi
}

# parse_axes VARIABLE TEXT: the one parser of axes, for AXES and KNOBS. Prints "NAME=VALUE,VALUE NAME=VALUE".
parse_axes() {
  local word name='' values axes=''
  while IFS= read -r word; do
    if [[ $word == *=* ]]; then
      [[ $axes != *= ]] || die "$1: $name has no values"
      name=${word%%=*} word=${word#*=}
      [[ $name =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]] || die "$1: '$name' is not a name"
      [[ $axes != *" $name="* ]] || die "$1: $name is given twice"
      axes+=" $name="
    fi
    [[ $name ]] || die "$1: write name=value,value, not '$word'"
    [[ $word ]] || continue
    values=$(axis_values "$1" "$word") || exit
    [[ $axes == *= ]] || axes+=,
    axes+=${values//$'\n'/,}
  done < <(words_of "$2")
  [[ $axes != *= ]] || die "$1: $name has no values"
  say "${axes# }"
}

# names_of_axes "NAME=VALUE,VALUE..."
names_of_axes() {
  local axis names=''
  for axis in $1; do names+=" ${axis%%=*}"; done
  say "${names# }"
}

# check_choices NAME "WORD..." RULE: that variable is a list of those words, and is left with a space between them.
check_choices() {
  local word chosen=''
  while IFS= read -r word; do
    has_word "$word" "$2" || die "$1 takes $3 not '$word'"
    chosen+=" $word"
  done < <(words_of "${!1:-}")
  printf -v "$1" %s "${chosen# }"
}

# An empty BACKENDS means both where there is a GPU, and OpenMP alone where there is none.
check_backends() {
  check_choices BACKENDS "cuda openmp" "cuda and openmp,"
  [[ ${DEVICE:-0} =~ ^(0|[1-9][0-9]{0,2})$ ]] || die "DEVICE must be a GPU's number, not '$DEVICE'"
}

# backend_of NAME: of a kind of the user's code, or of a part of the bench.
backend_of() { if [[ ${1,,} == openmp* ]]; then say openmp; else say cuda; fi; }

wants_backend() { [[ -z $BACKENDS ]] || has_word "$1" "$BACKENDS"; }

# Each sampling method is a header of its name.
known_methods() {
  local headers=(src/analysis/methods/*.h)
  headers=("${headers[@]##*/}")
  say "${headers[*]%.h}"
}

check_method() {
  local known
  known=$(known_methods)
  [[ $METHOD != importance || $GOAL == estimate ]] || die "METHOD=importance serves only \`make estimate\`, since it draws little but hits"
  [[ $METHOD =~ ^(${known// /|})$ ]] && return
  known=${known/importance /}
  die "METHOD must be ${known// / or }, or importance to estimate a rare event; not '$METHOD'"
}

default_threads() {
  local threads cores counts=()
  cores=$(usable_cores)
  for ((threads = 1; threads <= cores; threads *= 2)); do counts+=("$threads"); done
  say "${counts[*]}"
}

check_seed() {
  [[ ${SEED:-} ]] || return 0
  if [[ ! $SEED =~ ^0*([0-9]+)$ ]] || ! at_most "${BASH_REMATCH[1]}" 18446744073709551615; then
    die "SEED must be a whole number from 0 to 2^64 - 1, not '$SEED'"
  fi
  SEED=${BASH_REMATCH[1]}
}
