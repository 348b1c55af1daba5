#!/usr/bin/env bash
# `make plots`: redraws a run from its CSV files, with no GPU or compiler.
source scripts/lib/start.sh
source scripts/view/view.sh

require_gnuplot
find_run results.csv estimate.csv outcomes-histogram.csv bench.csv
open_run_for_viewing
if has_cells; then write_tables; fi
[[ $(list_graphs) ]] || require_cells
draw_if_possible
