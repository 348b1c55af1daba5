#!/usr/bin/env bash
# `make import`: the output of someone's own Project #5 or Project #1 program becomes a run.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/view/results.sh

# stated NAME: the first value of that constant in the scenario's header. Reading the header as text
# means that importing needs no compiler.
stated() {
  tr -d '\r' <"$SCENARIO_FILE" | sed -n "s/^constexpr .* $1\(\[\]\)\{0,1\} = [{\"]\(.*\)[}\"];.*/\2/p" | sed -n 1p
}

describe_import() {
  say "format: $FORMAT_VERSION"
  say "origin: imported"
  say "imported_from: $(basename -- "$FILE" | tr -d '\000-\037')"
  say "scenario: $SCENARIO_NAME"
  say "title: $(stated kTitle)"
  if [[ $reference ]]; then
    say "reference_kind: $(if grep -qE '_exact\.h|exactProbability' "$SCENARIO_FILE"; then say exact; else say stated; fi)"
    say "reference: ${reference%%,*}"
    say "reference_tolerance: ${reference##*[, ]}"
  fi
}

[[ ${FILE:-} ]] || die "say what to import: make import FILE=path RUN=name"
[[ -z ${RANGES:-} ]] || die "an import is checked against the scenario's own tables, so it takes no RANGES"
FILE=${FILE/#\~\//$HOME/}
name_run
[[ ! -e $RUN_DIR ]] || die "$RUN_DIR exists already; an import needs a new RUN"
table_was_named=${PROJECT1:-}
check_study
if [[ $PROJECT1 == 1 ]]; then
  table=PROJECT1 other_table=default reference=$(stated kProject1Reference) other=$(stated kReference)
else
  table=default other_table=PROJECT1 reference=$(stated kReference) other=$(stated kProject1Reference)
fi

# The run is put together aside, so that a refusal leaves nothing behind.
RUN_DIR=$SCRATCH/run ROWS=$SCRATCH/run/results.csv
mkdir "$RUN_DIR"
read_results "$FILE" >"$SCRATCH/read.csv"
run_awk "columns mark_imported" "scenario=$SCENARIO_NAME" "$SCRATCH/read.csv" >"$ROWS"
describe_import >"$RUN_DIR/machine.txt"
if ! misfit=$(run_awk "columns facts statistics check_probabilities" "table=$table" "other_table=$other_table" \
  "other_reference=${other%%,*}" "$ROWS"); then
  warn "$misfit"
  say "note: $misfit" >>"$RUN_DIR/machine.txt"
  if [[ $misfit == *"They all fit"* ]]; then table=$other_table; else table=''; fi
elif [[ -z $table_was_named ]] && ! cut -d , -f 9 "$ROWS" | grep '[0-9]' >/dev/null; then
  table=''
fi
# The table is recorded only where the probabilities or the user vouch for it.
[[ -z $table ]] || say "table: $table" >>"$RUN_DIR/machine.txt"

create_run
lock_run
[[ ! -e $RUN_DIR/machine.txt ]] || die "$RUN_DIR exists already; an import needs a new RUN"
for file in machine.txt results.csv; do write_file "$RUN_DIR/$file" cat "$SCRATCH/run/$file"; done
say "Imported $(grep -c '^[^,]*,cuda,' "$ROWS") CUDA and $(grep -c '^[^,]*,openmp,' "$ROWS") OpenMP rows into $RUN_DIR/"
say "Next: make plots RUN=$RUN, or make report RUN=$RUN"
