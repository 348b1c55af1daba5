#!/usr/bin/env bash
# `make plots`: redraws a run from its CSV files, with no GPU or compiler.
source scripts/common/start.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/view/graphs.sh

require_gnuplot
find_run results.csv outcomes-convergence.csv bench.csv
if [[ -f $RUN_DIR/results.csv || ! (-f $RUN_DIR/bench.csv || -f $RUN_DIR/outcomes-convergence.csv) ]]; then
  derive_tables
fi
draw_if_possible
