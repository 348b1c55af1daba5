# The scenario in force: its file, its ranges, and what the compiler says of it.
source scripts/lib/text.sh

shipped_scenarios() {
  local header
  for header in scenarios/*.h; do [[ $header == *_exact.h ]] || basename "$header" .h; done | paste -sd ' ' -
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

scenario_checksum() { cksum <"$SCENARIO_FILE" | cut -d ' ' -f 1; }

# The scenario's rows of the catalogue. Fails for a header that is the user's own, or was edited.
catalogue_rows() { grep "^$SCENARIO_NAME,.*,$(scenario_checksum)\$" scenarios/catalogue.csv; }
is_catalogued() { catalogue_rows >/dev/null; }

# Prints the scenario's row of the catalogue, under its heading, as the compiler has it. It
# changes the build's settings, so call it in a subshell.
compile_catalogue_row() {
  RANGES='' CORRELATIONS=''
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

# unquoted TEXT: less any spaces and quotes at its ends.
unquoted() { sed -E "s/^ +| +\$//g; s/^\"(.*)\"\$|^'(.*)'\$/\1\2/" <<<"$1"; }

# add_data_file INPUT "FILE[,COLUMN]": a comma may be part of either name, so the file is the first that exists.
add_data_file() {
  local named='' rest=$2, file
  while [[ $rest ]]; do
    named+=${named:+,}${rest%%,*} rest=${rest#*,}
    file=$(unquoted "$named") file=${file/#\~\//$HOME/}
    [[ -f $file && -r $file ]] || continue
    as_whole_text "$file" >"$SCRATCH/data-$1" || die "RANGES: cannot read '$file' as text; save it as CSV"
    DATA_FILES+=("$file")
    DATA_OPTIONS+=("$1" "$2" "$file" "$(unquoted "${rest%,}")" "$SCRATCH/data-$1")
    return
  done
  die "RANGES: cannot read '$(unquoted "${2%%,*}")'. A path starts from $PWD, or from / or ~."
}

names_are_in_header() {
  local name
  while read -r name; do
    grep -qE "^[^/]*\<INPUTS?\( *$name *," "$SCENARIO_FILE" || return
  done < <(grep -oE '[A-Za-z_][A-Za-z0-9_]*(\[[0-9]+\])? *[=:]' <<<"${RANGES:-} ${CORRELATIONS:-}" | grep -oE '^\w+')
}

# Sets OVERRIDES and PAIRS to RANGES and CORRELATIONS as the C++ that params.h takes.
check_study() {
  local inputs='' lines input source
  check_seed
  find_scenario
  if is_on PROJECT1; then PROJECT1=1; else PROJECT1=0; fi
  is_catalogued || check_includes
  OVERRIDES='' PAIRS='' DATA_FILES=() DATA_OPTIONS=()
  [[ ${RANGES:-}${CORRELATIONS:-} ]] || return 0
  # Learning the inputs' names may take a build, which can wait unless a name looks wrong.
  if is_catalogued || ! names_are_in_header; then inputs=$(scenario_inputs); fi
  lines=$(CORRELATIONS=${CORRELATIONS:-} RANGES=${RANGES:-} INPUTS=$inputs awk -f scripts/lib/overrides.awk scenarios/distributions.txt)
  PAIRS=$(sed -n 1p <<<"$lines") OVERRIDES=$(sed -n 2p <<<"$lines")
  while read -r input source; do add_data_file "$input" "$source"; done < <(sed 1,2d <<<"$lines")
}

# Sets DATA_DIGEST, which is of the values and not of how they were saved, and leaves their header in $SCRATCH.
read_data_files() {
  DATA_DIGEST=''
  ((${#DATA_FILES[@]} > 0)) || return 0
  build "$LIBRARY_DIR/read_data" || die "the build failed"
  "$LIBRARY_DIR/read_data" "$SCRATCH/measured.h" "${DATA_OPTIONS[@]}" || exit
  DATA_DIGEST=$(digest <"$SCRATCH/measured.h")
}

print_config() {
  say "#define SCENARIO_NAME \"$SCENARIO_NAME\""
  say "#define SCENARIO_HEADER \"$HOST_DIR/scenario.h\""
  say "#define RANGES $OVERRIDES"
  say "#define RANK_CORRELATIONS $PAIRS"
  [[ -z $DATA_DIGEST ]] || say "#define MEASURED_DATA_HEADER \"$HOST_DIR/measured.h\""
  [[ $PROJECT1 == 0 ]] || say "#define PROJECT1"
  ! may_need_tables || say "#define TABLES_HEADER \"$HOST_DIR/tables.h\""
}

# For the distributions of src/scenario/tabled.h.
may_need_tables() { grep -qE '\<(beta|pert|gamma|student|poisson)\>' "$SCENARIO_FILE" - <<<"$OVERRIDES"; }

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
  local alone='' has_facts='' # a run of other trials is refused before the long builds
  [[ -z ${GOAL:-} || ! -f $RUN_DIR/machine.txt ]] || has_facts=yes
  [[ -z $has_facts ]] || require_same_facts "scenario: $SCENARIO_NAME"$'\n'"source: $CODE_DIGEST"
  [[ ${GOAL:-} != @(estimate|outcomes) || -e $LIBRARY_DIR/src/analysis/runner.o ]] || say "Building the engine, which is done once"
  is_catalogued || alone=$HOST_DIR/src/tools/outcome_alone.o
  [[ $has_facts ]] || build_ahead "$@" "$HOST_DIR/describe" ${alone:+"$alone"}
  if [[ $alone ]]; then
    build_scenario "$alone"
    check_trial_calls
  fi
  build_scenario "$HOST_DIR/describe"
  DESCRIPTION=$("$HOST_DIR/describe")${DATA_DIGEST:+$'\n'"measured_data: $DATA_DIGEST"}
  [[ -z $(described unused_correlations) ]] ||
    say "Note: a fixed input has no correlation, so these are left out: $(described unused_correlations)"
  SEED=${SEED:-$(described default_seed)}
  [[ -z $has_facts ]] || require_same_facts "$(describe_study)"
  build_scenario "$@"
}

described() { lines_after "$1: " <<<"$DESCRIPTION"; }

# names_of_type TYPE: among the symbols that nm has listed.
names_of_type() { sed -n "s/^[0-9a-f ]* $1 \([^(]*\).*/\1/p"; }

check_trial_calls() {
  local symbols calls inexact='a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma'
  symbols=$("$("$CXX" -print-prog-name=nm)" -C "$HOST_DIR/src/tools/outcome_alone.o")
  calls=$(names_of_type T <<<"$symbols" | sed '/^outcomeAlone$/d' | paste -sd ' ' -)
  [[ -z $calls ]] || die "$SCENARIO_NAME.h: $calls needs PORTABLE in front of it"
  calls=$(names_of_type U <<<"$symbols")
  if grep -qE '^[a-z]?rand(om|48)?(_r)?$|random_device' <<<"$calls"; then
    die "$SCENARIO_NAME.h draws random numbers of its own, which no two kernels would share; make each an INPUT"
  fi
  calls=$(grep -xE "($inexact)[fl]?" <<<"$calls" | paste -sd ' ' -) || return 0
  warn "$SCENARIO_NAME.h calls the platform's own maths ($calls), which rounds differently on a GPU," \
    "so a few trials may differ and fail the check. docs/scenarios.md lists the functions to use."
}
