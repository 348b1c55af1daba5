#!/usr/bin/env bash
# `make outcomes`: the distribution of the value, and the effect of each input. This script finds the
# processor; src/analysis/outcomes does the rest.
source scripts/lib/start.sh
source scripts/lib/run.sh
source scripts/lib/estimates.sh
source scripts/lib/workers.sh
source scripts/view/view.sh

name_run
recall_settings outcomes
if [[ -z ${METHOD:-}${TRIALS:-} ]]; then read -r METHOD TRIALS < <(unfinished_outcomes) || true; fi
use_defaults outcomes
check_study
check_backends
check_method
TRIALS=$(parse_count TRIALS "$TRIALS" "$MAX_TRIALS")
THREADS=${THREADS:+$(parse_count THREADS "$THREADS" 4096)}

configure_host_build
prepare_scenario "$HOST_DIR/outcomes"
find_workers outcomes add_gpu_worker

start_run ''
mkdir "$SCRATCH/outcomes"
run_with_workers outcomes "$HOST_DIR/outcomes" "--method=$METHOD" "--trials=$TRIALS" \
  "--journal=$RUN_DIR/unfinished-outcomes-$METHOD-$TRIALS.txt" "--output=$SCRATCH/outcomes"
publish_files "$SCRATCH/outcomes"
rm "$RUN_DIR"/unfinished-outcomes-*

say "Numbers: $RUN_DIR/outcomes-*.csv"
draw_if_possible
