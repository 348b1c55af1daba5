# The scenario in force: its file, its ranges, and what the compiler says of it. Needs settings.sh.

default_scenario() { variable_lines exact | sed -n 's/^SCENARIO|\([^|]*\).*/\1/p'; }

scenario_inputs() { :; }

# Sets SCENARIO_FILE and SCENARIO_NAME. A path is made absolute, so that a run can remember it.
find_scenario() {
  local included
  SCENARIO=${SCENARIO:-$(default_scenario)}
  if [[ $SCENARIO == */* || $SCENARIO == *.h ]]; then
    SCENARIO=${SCENARIO/#\~\//$HOME/}
    [[ -f $SCENARIO && -r $SCENARIO ]] || die "SCENARIO: cannot read '$SCENARIO'"
    SCENARIO=$(readlink -f -- "$SCENARIO")
    SCENARIO_FILE=$SCENARIO
  else
    SCENARIO_FILE=scenarios/$SCENARIO.h
    if [[ ! -f $SCENARIO_FILE || $SCENARIO == *_exact ]]; then
      die "SCENARIO: there is no '$SCENARIO'. Give a header's path, or one of:" \
        "$(grep -l 'struct Inputs' scenarios/*.h | sed 's|.*/||; s|\.h$||' | paste -sd ' ' -)"
    fi
  fi
  # A build and a run are tied to the text of this one file, and would miss a change in another.
  while IFS= read -r included; do
    [[ $included == *_exact.h && -f scenarios/$included ]] ||
      die "SCENARIO: a scenario is one file, so paste \"$included\" into it instead of including it"
  done < <(sed -n 's/^ *# *include *"\(.*\)".*/\1/p' "$SCENARIO_FILE")
  SCENARIO_NAME=$(basename -- "$SCENARIO_FILE" .h)
  if [[ ! $SCENARIO_NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ || $SCENARIO == *$'\n'* ]]; then
    die "SCENARIO: name the file with letters, digits, '.', '_' and '-', not '$SCENARIO_NAME'"
  fi
}

# Sets OVERRIDES to RANGES as the C++ that params.h takes.
check_study() {
  check_seed
  find_scenario
  if is_on PROJECT1; then PROJECT1=1; else PROJECT1=0; fi
  OVERRIDES=$(RANGES=${RANGES:-} run_awk ranges <"$SCENARIO_FILE")
}

print_config() {
  say "#define SCENARIO_NAME \"$SCENARIO_NAME\""
  say "#define SCENARIO_HEADER \"$HOST_DIR/scenario.h\""
  say "#define RANGES $OVERRIDES"
  [[ $PROJECT1 == 0 ]] || say "#define PROJECT1"
}

# A copy, so that no compiler's command line has to carry the user's path.
print_scenario() {
  say "#line 1 \"$SCENARIO_NAME.h\""
  sed $'1s/^\xef\xbb\xbf//' "$SCENARIO_FILE"
}

# build_checking_scenario PROGRAM...: for the first build, where an error is most likely the scenario's.
build_checking_scenario() {
  build "$@" || die "the scenario $SCENARIO_NAME cannot be built as asked; docs/scenarios.md shows the form"
}

load_description() {
  DESCRIPTION=$("$HOST_DIR/describe")
  SEED=${SEED:-$(described default_seed)}
  check_platform_calls
}

prepare_host_build() {
  configure_host_build
  build_checking_scenario "$HOST_DIR/describe"
  load_description
}

described() { sed -n "s/^$1: //p" <<<"$DESCRIPTION"; }

check_platform_calls() {
  if sed 's|//.*||' "$SCENARIO_FILE" | grep -E '\<[dlm]?rand(om|48)? *\(' >/dev/null; then
    die "$SCENARIO_NAME.h draws random numbers of its own, which no two kernels would share; make each an INPUT"
  fi
  local names='a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|cbrt|hypot|erfc?' calls
  calls=$(sed 's|//.*||' "$SCENARIO_FILE" | grep -oE "(std::|\<)($names)f? *\(" | tr -d '( ' |
    grep -vxE 'sin|cos|tan|exp|log' | sort -u | paste -sd ' ' -) || return 0
  warn "$SCENARIO_NAME.h calls the platform's own maths ($calls), which rounds differently on a GPU," \
    "so a few trials may differ and fail the check. docs/scenarios.md lists the functions to use."
}
