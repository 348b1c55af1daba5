#!/usr/bin/env bash
# `make compare`: two runs, cell by cell.
source scripts/lib/start.sh
source scripts/view/view.sh

mapfile -t names < <(words_of "${RUNS:-}")
((${#names[@]} == 2)) || die "name two runs: make compare RUNS=\"a b\""
first=${names[0]} second=${names[1]}
[[ ${GATE:-0%} =~ ^[0-9]+(\.[0-9]+)?%$ ]] || die "GATE must be a percentage such as 5%, not '$GATE'"

views=() kinds=()
for RUN in "$first" "$second"; do
  check_run_name RUNS "$RUN"
  find_run
  open_run_for_viewing
  require_cells
  views+=("$VIEW_DIR")
  if has_trials; then kinds+=("a sweep of a scenario's trials"); else kinds+=("a sweep with AXES"); fi
  fact note | sed "s/^/warning: $RUN: /" >&2
  if [[ $(fact origin) == imported ]]; then
    warn "the methods may differ: $RUN is imported, so its method is unknown. The course's program times" \
      "its first launch, which can be many times slower than our warmed-up median."
  elif [[ $(fact format) == 1 ]] && grep -q '^openmp,' "$VIEW_DIR/cells.csv"; then
    warn "$RUN is in format 1, which took a CPU cell's samples in one burst: its noise is larger than its spreads say"
  fi
done

# warn_if_differs KEY CONSEQUENCE: only where both runs know it.
warn_if_differs() {
  local a b
  a=$(RUN_DIR=data/$first fact "$1") b=$(RUN_DIR=data/$second fact "$1")
  [[ -z $a || -z $b || $a == "$b" ]] || warn "$2: $first has $1 '$a' and $second has '$b'"
}

warn_if_differs scenario "the scenarios differ"
warn_if_differs table "the range tables differ"
warn_if_differs ranges "the ranges differ"
warn_if_differs correlations "the correlations differ"
warn_if_differs measured_data "the measured inputs differ"
warn_if_differs knobs "the knobs differ"
warn_if_differs source "the kernels or the timing code differ"
for key in measure expect program_flags gpu cpu; do warn_if_differs "$key" "the runs differ"; done

[[ ${kinds[0]} == "${kinds[1]}" ]] || die "$first is ${kinds[0]}, and $second is ${kinds[1]}, so they have no cell in common"

# B's measures, in A's units.
VIEW_DIR=${views[0]} view_awk in_units -f scripts/import/units.awk "first=$first" "second=$second" \
  "${views[1]}"/{columns,cells}.csv >"$SCRATCH/converted.csv" || exit

draw_comparison() {
  view_awk pivot "$VIEW_DIR/points.csv"
  { say "run: $first" && cat "${views[0]}/machine.txt"; } >"$VIEW_DIR/curves/A.txt"
  { say "run: $second" && cat "${views[1]}/machine.txt"; } >"$VIEW_DIR/curves/B.txt"
  keep_derived "plots/$first-vs-$second/curves" "$VIEW_DIR"/curves/*
  draw_all "plots/$first-vs-$second" "$(picture_formats)"
  say "Graphs: plots/$first-vs-$second/"
}

# The comparison is drawn as a run is, from a folder of curves and facts.
VIEW_DIR=$SCRATCH/comparison
mkdir -p "$VIEW_DIR/curves"
cp "${views[0]}"/{columns.csv,machine.txt} "$VIEW_DIR"
view_awk ratios "first=$first" "second=$second" "gate=${GATE:+${GATE%\%}e-2}" "b_is_search=$(saved_setting SEARCH | tr -cd 0-9)" side=B "$SCRATCH/converted.csv" side=A "${views[0]}/cells.csv" ||
  die "$first and $second have no cell in common: none has the same kernel, knobs and place on the axes in both"
if have gnuplot; then draw_comparison; else say "No gnuplot here, so no graph; \`make setup\` installs it."; fi
[[ ! -f $VIEW_DIR/noisy.txt ]] || warn "these cells lost more than $GATE, but are too noisy to judge:"$'\n'"$(<"$VIEW_DIR/noisy.txt")"
[[ ! -f $VIEW_DIR/marked.txt ]] || warn "these cells are marked, and so were not judged:"$'\n'"$(<"$VIEW_DIR/marked.txt")"
[[ ! -f $VIEW_DIR/slower.txt ]] || die "$second is worse than $first by more than $GATE and any known noise:"$'\n'"$(<"$VIEW_DIR/slower.txt")"
[[ ${GATE:-} ]] || exit 0
[[ -f $VIEW_DIR/passed.txt ]] || die "the gate could judge no cell, so it cannot pass"
say "No cell of $second is worse by more than $GATE and its noise. $(wc -l <"$VIEW_DIR/passed.txt") cell(s) were judged."
