#!/usr/bin/env bash
# `make import`: the output of someone's own Project #5 or Project #1 program becomes a run.
source scripts/lib/start.sh
source scripts/lib/scenario.sh
source scripts/import/reader.sh

NEW_RUN=$SCRATCH/run

# catalogue_row TABLE: a shipped scenario's needs no compiler, and a user's is left out without one.
catalogue_row() {
  local project1=0
  [[ $1 != PROJECT1 ]] || project1=1
  if is_catalogued; then
    catalogue_rows | grep "^[^,]*,$1," || true
  elif have "${CXX:=g++}" || have "${CXX%% *}"; then
    PROJECT1=$project1 compile_catalogue_row | tail -n 1 || die "the scenario $SCENARIO_NAME cannot be built"
  fi
}

# scenario_facts TABLE: its title and reference as lines of machine.txt, as far as they can be known here.
scenario_facts() {
  local row kind reference tolerance title
  row=$(catalogue_row "$1") || return
  IFS=, read -r _ _ kind reference tolerance _ title _ <<<"$row"
  [[ -z $row ]] || say "title: $title"
  [[ -z $reference ]] || printf '%s\n' "reference_kind: $kind" "reference: $reference" "reference_tolerance: $tolerance"
}

# misfits TABLE FACTS: says how the probabilities differ from the reference in FACTS, if they do.
misfits() { TABLE=$1 FACTS=$2 awk -f scripts/view/formulas.awk -f scripts/import/check_probabilities.awk <"$NEW_RUN/results.csv"; }

add_facts() { printf '%s\n' "$@" | sed '/^$/d' >>"$NEW_RUN/machine.txt"; }

# check_probabilities TABLE OTHER_TABLE: a table is recorded only where they or the user vouch for it.
check_probabilities() {
  local facts other_facts note vouched=${TABLE_WAS_NAMED:+$1}
  facts=$(scenario_facts "$1") || exit
  add_facts "$facts"
  if ((WITH_PROBABILITY == 0)); then
    say "The file has no probabilities, so nothing was checked."
  elif [[ $facts != *$'\nreference: '* ]]; then
    note="The probabilities were not checked: $SCENARIO_NAME has no reference for these ranges."
    [[ $facts ]] || note="The probabilities were not checked: $SCENARIO_NAME.h can be read only with a C++ compiler."
  elif note=$(misfits "$1" "$facts") && [[ -z $note ]]; then
    vouched=$1
  else
    vouched=''
    other_facts=$(scenario_facts "$2") || exit
    if [[ $other_facts == *$'\nreference: '* && -z $(misfits "$2" "$other_facts") ]]; then
      note+=" They all fit the $2 ranges, so the program probably used that table." vouched=$2
    fi
  fi
  [[ -z ${note:-} ]] || warn "$note"
  add_facts "${note:+note: $note}" "${vouched:+table: $vouched}"
}

require_new_name() { [[ ! -e $RUN_DIR ]] || die "$RUN_DIR exists already; an import needs a new RUN"; }

# One rename, within data/, makes the whole run appear.
publish_run() {
  local partial=data/.partial.$HOSTNAME.$$ base number=1
  if [[ -z $RUN ]]; then
    base=$(dated_name) RUN=$base
    while [[ -e data/$RUN ]]; do RUN=$base-$((++number)); done
    RUN_DIR=$NEW_RUN mark_run_of_this_make
  fi
  RUN_DIR=data/$RUN
  if mkdir -p data && cp -R "$NEW_RUN" "$partial" && mv -T "$partial" "$RUN_DIR"; then return; fi
  rm -rf "$partial"
  require_new_name
  cannot_write data
}

[[ ${FILE:-} ]] || die "say what to import: make import FILE=path RUN=name"
[[ -z ${RANGES:-}${CORRELATIONS:-} ]] || die "an import is checked against the scenario's own tables, so it takes no RANGES or CORRELATIONS"
FILE=${FILE/#\~\//$HOME/}
GOALS='' name_run # it always makes a run of its own
require_new_name
TABLE_WAS_NAMED=${PROJECT1:-}
check_study

mkdir "$NEW_RUN"
read_foreign "$FILE" >"$SCRATCH/rows.csv"
totals=$(RESULTS=$NEW_RUN/results.csv awk -f scripts/import/mark_imported.awk "scenario=$SCENARIO_NAME" - <"$SCRATCH/rows.csv")
read -r CUDA_ROWS OPENMP_ROWS WITH_PROBABILITY <<<"$totals"
add_facts "format: 2" "origin: imported" \
  "imported_from: $(basename -- "$FILE" | tr -d '\000-\037')" "scenario: $SCENARIO_NAME"
if [[ $PROJECT1 == 1 ]]; then check_probabilities PROJECT1 default; else check_probabilities default PROJECT1; fi

publish_run
say "Imported $CUDA_ROWS CUDA and $OPENMP_ROWS OpenMP rows into $RUN_DIR/"
say "Next: make plots RUN=$RUN, or make report RUN=$RUN"
