# The scenario in force: its file, its ranges, and what the compiler says of it.

shipped_scenarios() {
  local file
  for file in scenarios/*.h; do [[ $file == *_exact.h ]] || basename "$file" .h; done | paste -sd ' ' -
}

# Sets SCENARIO_FILE and SCENARIO_NAME. A path is made absolute, so that a run can remember it.
find_scenario() {
  SCENARIO=${SCENARIO:-$(default_of exact SCENARIO)}
  if [[ $SCENARIO == */* || $SCENARIO == *.h ]]; then
    SCENARIO=${SCENARIO/#\~\//$HOME/}
    [[ -f $SCENARIO && -r $SCENARIO ]] || die "SCENARIO: cannot read '$SCENARIO'"
    SCENARIO=$(readlink -f -- "$SCENARIO")
    SCENARIO_FILE=$SCENARIO
  else
    SCENARIO_FILE=scenarios/$SCENARIO.h
    if [[ ! -f $SCENARIO_FILE || $SCENARIO == *_exact ]]; then
      die "SCENARIO: there is no '$SCENARIO'. Give a header's path, or one of: $(shipped_scenarios)"
    fi
  fi
  SCENARIO_NAME=$(basename -- "$SCENARIO_FILE" .h)
  if [[ ! $SCENARIO_NAME =~ ^[A-Za-z0-9][A-Za-z0-9._-]*$ || $SCENARIO == *$'\n'* ]]; then
    die "SCENARIO: name the file with letters, digits, '.', '_' and '-', not '$SCENARIO_NAME'"
  fi
}

scenario_checksum() {
  local sum
  sum=$(cksum <"$SCENARIO_FILE")
  say "${sum%% *}"
}

# The scenario's rows of the catalogue. Fails for a header that is the user's own, or was edited.
catalogue_rows() { grep "^$SCENARIO_NAME,.*,$(scenario_checksum)\$" scenarios/catalogue.csv; }
is_catalogued() { catalogue_rows >/dev/null; }

# Prints the scenario's row of the catalogue, under its heading, as the compiler has it. It
# changes the build's settings, so call it in a subshell.
compile_catalogue_row() {
  RANGES=''
  # shellcheck source=/dev/null # it sources this file
  source scripts/lib/build.sh
  check_study
  configure_host_build >/dev/null
  build "$HOST_DIR/describe" && "$HOST_DIR/describe" catalogue
}

# The inputs' names on one line, or nothing if that takes a compiler and it fails or is missing.
scenario_inputs() {
  find_scenario
  { catalogue_rows || (PROJECT1=0 compile_catalogue_row) 2>/dev/null || true; } | tail -n 1 | cut -d , -f 6
}

# A build and a run are tied to the text of this one file, and would miss a change in another.
check_includes() {
  local included
  while IFS= read -r included; do
    [[ $included == scenarios/*_exact.h ]] ||
      die "SCENARIO: a scenario is one file, so paste \"$included\" into it instead of including it"
  done < <("${CXX:-g++}" -std=c++11 -DLIBRARY_IS_LINKED -Iscenarios -MM -MG -MT - -x c++ - <"$SCENARIO_FILE" 2>/dev/null |
    tr -s '\\ ' '\n' | sed 1d)
}

# Sets OVERRIDES to RANGES as the C++ that params.h takes.
check_study() {
  check_seed
  find_scenario
  if is_on PROJECT1; then PROJECT1=1; else PROJECT1=0; fi
  is_catalogued || check_includes
  OVERRIDES=''
  [[ ${RANGES:-} ]] || return 0
  OVERRIDES=$(RANGES=$RANGES INPUTS=$(scenario_inputs) awk -f scripts/lib/ranges.awk scenarios/distributions.txt)
}

# compiles OPTION...: whether the scenario does, on its own.
compiles() {
  "$CXX" -std=c++11 -fsyntax-only -I. -Iscenarios "-DSCENARIO_HEADER=\"$HOST_DIR/scenario.h\"" "$@" \
    -x c++ src/scenario/inputs.h &>/dev/null
}

# A header may use a name from src/scenario/extended_vocabulary.h for something else, such as a constant `pow`.
has_clashing_names() { ! is_catalogued && ! compiles && compiles -DBASIC_VOCABULARY; }

print_config() {
  if has_clashing_names; then say "#define BASIC_VOCABULARY"; fi
  say "#define SCENARIO_NAME \"$SCENARIO_NAME\""
  say "#define SCENARIO_HEADER \"$HOST_DIR/scenario.h\""
  say "#define RANGES $OVERRIDES"
  [[ $PROJECT1 == 0 ]] || say "#define PROJECT1"
}

# A copy, so that no compiler's command line has to carry the user's path.
print_scenario() {
  say "#line 1 \"$SCENARIO_NAME.h\""
  local text
  text=$(<"$SCENARIO_FILE")
  say "${text#$'\xef\xbb\xbf'}"
}

# For the first build, where an error is most likely the scenario's.
build_scenario() { build "$@" || die "the scenario $SCENARIO_NAME cannot be built as asked; docs/scenarios.md shows the form"; }

# prepare_scenario PROGRAM...: builds those too, and sets DESCRIPTION to the scenario's facts.
# shellcheck disable=SC2120 # some commands have programs to build beside it
prepare_scenario() {
  if ! is_catalogued; then
    build_scenario "$HOST_DIR/src/tools/outcome_alone.o"
    check_trial_calls
  fi
  build_scenario "$HOST_DIR/describe" "$@"
  DESCRIPTION=$("$HOST_DIR/describe")
  SEED=${SEED:-$(described default_seed)}
}

described() { lines_after "$1: " <<<"$DESCRIPTION"; }

# trial_symbols TYPE: the names of that type of nm's in a trial, compiled alone.
trial_symbols() {
  "$("$CXX" -print-prog-name=nm)" -C "$HOST_DIR/src/tools/outcome_alone.o" | sed -n "s/^[0-9a-f ]* $1 \([^(]*\).*/\1/p"
}

check_trial_calls() {
  local calls inexact='a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma'
  calls=$(trial_symbols T | sed '/^outcomeAlone$/d' | paste -sd ' ' -)
  [[ -z $calls ]] || die "$SCENARIO_NAME.h: $calls needs PORTABLE in front of it"
  calls=$(trial_symbols U)
  if grep -qE '^[a-z]?rand(om|48)?(_r)?$|random_device' <<<"$calls"; then
    die "$SCENARIO_NAME.h draws random numbers of its own, which no two kernels would share; make each an INPUT"
  fi
  calls=$(grep -xE "($inexact)[fl]?" <<<"$calls" | paste -sd ' ' -) || return 0
  warn "$SCENARIO_NAME.h calls the platform's own maths ($calls), which rounds differently on a GPU," \
    "so a few trials may differ and fail the check. docs/scenarios.md lists the functions to use."
}
