#!/usr/bin/env bash
# The whole sweep: plan the cells, build a binary for each, measure them one at a time, then draw.
# `make help-all` lists the variables. The program behind `sweep` is src/sweep/main.cpp.
cd "$(dirname "$0")" || exit
source scripts/lib/start.sh
source scripts/lib/sweep.sh

prepare_sweep
sweep plan

# Nothing is measured during a build, for a busy host halves the rate of a first launch. The user's
# program has the first wave of cells, so that its table need not wait for ours. A search takes several.
binaries=$(sweep binaries)
while [[ $binaries ]]; do
  # shellcheck disable=SC2086 # a list of plain paths
  build_cells $binaries
  sweep measure
  binaries=$(sweep binaries)
  if [[ $binaries ]]; then preview_program; fi
done

rows=$(sweep finish)
if ((rows > 0)); then
  derive_tables
  print_summary
  sweep findings
  say "Results and tables: $RUN_DIR/"
  draw_if_possible
fi
sweep verdict || explain_failure $?
[[ -z ${BATCH_JOB:-} ]] || : >"$(completion_mark "$BATCH_JOB")"
