#!/usr/bin/env bash
# `make outcomes`: the distribution of the value, and the effect of each input. src/outcomes does it.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/common/run.sh
source scripts/view/view.sh

name_run
recall_settings outcomes
use_defaults outcomes
check_study
check_backends
check_method
TRIALS=$(parse_count TRIALS "$TRIALS" "$MAX_TRIALS")
THREADS=${THREADS:+$(parse_count THREADS "$THREADS" 4096)}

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
mkdir "$SCRATCH/outcomes"
"${command[@]}" --seed "$SEED" --trials "$TRIALS" --method "$METHOD" ${THREADS:+--threads "$THREADS"} \
  --output "$SCRATCH/outcomes"
publish_files "$SCRATCH/outcomes"

say "Numbers: $RUN_DIR/outcomes-*.csv"
draw_if_possible
