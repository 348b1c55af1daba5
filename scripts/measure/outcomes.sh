#!/usr/bin/env bash
# `make outcomes`: the range of outcomes, the effect of each input, and the estimate as it settles.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/view/graphs.sh

DEFAULT_TRIALS=64M

name_run
recall_settings outcomes
check_study
check_backends
TRIALS=$(parse_count TRIALS "${TRIALS:-$DEFAULT_TRIALS}" "$MAX_TRIALS")

prepare_host_build
if prepare_gpu ''; then
  command=("$CUDA_DIR/outcomes" --device "$GPU_NUMBER")
else
  require_openmp
  command=("$HOST_DIR/outcomes")
fi
build "${command[0]}" || die "the build failed"

start_run ''
say "Tallying $TRIALS trials"
"${command[@]}" --seed "$SEED" --trials "$TRIALS" >"$SCRATCH/tables"
for table in histogram inputs convergence; do
  write_file "$RUN_DIR/outcomes-$table.csv" sed -n "s/^$table //p" "$SCRATCH/tables"
done

chart_file outcomes_summary outcomes-inputs.csv
say "Numbers: $RUN_DIR/outcomes-*.csv"
draw_if_possible
