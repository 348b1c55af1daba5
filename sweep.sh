#!/usr/bin/env bash
# The whole study: plan the cells, build a binary for each, measure them one at a time, then draw.
# `make help-all` lists the variables. src/timing/sweep/main.cpp is the program behind `sweep`.
cd "$(dirname "$0")" || exit
source scripts/lib/start.sh
source scripts/lib/sweep.sh

prepare_sweep
sweep plan

# Nothing is measured during the build, for a busy host halves the rate of a first launch.
binaries=$(sweep binaries)
[[ -z $binaries ]] || say "Building on $OMP_NUM_THREADS cores"
# shellcheck disable=SC2086 # a list of plain paths
build $binaries || warn "not everything could be built"
sweep inspect

# A GPU's cell takes one round. A CPU's speed wanders, so its cells come up again in the later ones.
for round in $(sweep rounds); do
  for cell in $(sweep missing "$round"); do
    sweep measure "$round" "$cell"
  done
done

if has_rows "$RUN_DIR/results.csv"; then
  derive_tables
  print_summary
  sweep findings
  say "Results and tables: $RUN_DIR/"
  draw_if_possible
fi
sweep verdict || { source scripts/lib/check.sh && diagnose_sweep; exit 1; }
[[ -z ${BATCH_JOB:-} ]] || : >"$(completion_mark "$BATCH_JOB")"
