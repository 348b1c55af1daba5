#!/usr/bin/env bash
# `make compare`: two runs, cell by cell.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/view/graphs.sh

mapfile -t names < <(words_of "${RUNS:-}")
((${#names[@]} == 2)) || die "name two runs: make compare RUNS=\"a b\""
for RUN in "${names[@]}"; do
  check_run_name RUNS "$RUN"
  find_run
  load_rows
done
first=${names[0]} second=${names[1]}

both() { printf '%s\n' "$(RUN_DIR=data/$first "$@")" "$(RUN_DIR=data/$second "$@")"; }

# warn_if_differs KEY CONSEQUENCE: only where both runs know it.
warn_if_differs() {
  local a b
  { read -r a && read -r b; } < <(both fact "$1")
  [[ -z $a || -z $b || $a == "$b" ]] || warn "$2: $first has $1 '$a' and $second has '$b'"
}

# The second run's rows ride along with a mark on their kernel, so that one table holds both.
compare_rows() {
  { cat "$SCRATCH/$first.csv" && sed -E '1d; s/^([^,]*,[^,]*,[^,]*)/\1+/' "$SCRATCH/$second.csv"; } |
    run_awk "columns cells counts $1" "first=$first" "second=$second" "${@:2}" -
}

warn_if_differs scenario "the scenarios differ"
warn_if_differs table "the range tables differ"
warn_if_differs ranges "the ranges differ"
warn_if_differs source "the kernels or the timing code differ"
if [[ $(both fact origin) == *imported* ]]; then
  warn "the methods may differ: an imported run's is unknown. The course's program times its first" \
    "launch, which can be many times slower than our warmed-up median."
fi
for RUN in "$first" "$second"; do RUN_DIR=data/$RUN fact note | sed "s/^/warning: $RUN: /" >&2; done

compare_rows compare
have gnuplot || { say "No gnuplot here, so no graph; \`make setup\` installs it." && exit; }

start_drawing "plots/$first-vs-$second"
while read -r backend kernel; do
  title="$backend $kernel"$'\n'"$first: $(RUN_DIR=data/$first device_name "$backend"); $second: $(RUN_DIR=data/$second device_name "$backend")"
  draw compare "$backend-$kernel" "$title" compare_rows "chart chart_compare" "wanted=$backend $kernel"
done < <(comm -12 <(ROWS=$SCRATCH/$first.csv list_series) <(ROWS=$SCRATCH/$second.csv list_series))
say "Graphs: $GRAPH_DIR/"
