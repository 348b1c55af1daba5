#!/usr/bin/env bash
# `make outcomes`: the distribution of the value, and the effect of each input. This script finds the
# processor; src/analysis/outcomes does the rest.
source scripts/lib/start.sh
source scripts/lib/estimates.sh
source scripts/lib/workers.sh
source scripts/view/view.sh

MAX_SAMPLES=$((1 << 20)) # as many rows as a spreadsheet has

# A command that was stopped goes on with what it was asked for.
recall_unfinished() {
  local sensitivity samples percentiles
  [[ -z ${METHOD:-}${TRIALS:-} ]] && read -r METHOD TRIALS < <(unfinished_outcomes) || return 0
  IFS='| ' read -r sensitivity samples percentiles 2>/dev/null <"$RUN_DIR/unfinished-outcomes-options" || return 0
  SENSITIVITY=${SENSITIVITY:-$sensitivity} SAMPLES=${SAMPLES:-$samples} PERCENTILES=${PERCENTILES:-$percentiles}
}

name_run
recall_settings outcomes
recall_unfinished
use_defaults outcomes
check_study
check_backends
check_method
TRIALS=$(parse_count TRIALS "$TRIALS" "$MAX_TRIALS")
THREADS=${THREADS:+$(parse_count THREADS "$THREADS" 4096)}
SAMPLES=${SAMPLES:+$(parse_count SAMPLES "$SAMPLES" "$MAX_SAMPLES")}
SENSITIVITY=${SENSITIVITY:-} PERCENTILES=${PERCENTILES:-}
[[ $SENSITIVITY == ?(value|hit) ]] || die "SENSITIVITY must be value or hit, not '$SENSITIVITY'"
options=("--sensitivity=$SENSITIVITY" "--percentiles=$PERCENTILES")

configure_host_build
choose_quick_worker outcomes "$TRIALS"
prepare_scenario ${QUICK_WORKER:+"$QUICK_WORKER"} "$HOST_DIR/outcomes" ${SAMPLES:+"$HOST_DIR/samples-$METHOD"}
"$HOST_DIR/outcomes" "${options[@]}"
[[ $SENSITIVITY != hit || $(described has_hit) == yes ]] ||
  die "SENSITIVITY=hit: $SCENARIO_NAME returns a value alone, with no hit"
find_workers outcomes add_gpu_worker

start_run ''
write_to_run unfinished-outcomes-options say "$SENSITIVITY|$SAMPLES|$PERCENTILES"
keep_formula
mkdir "$SCRATCH/outcomes"
status=0 # figures that it fails on are still kept, with their notes
run_with_workers outcomes "$HOST_DIR/outcomes" "--method=$METHOD" "--trials=$TRIALS" "${options[@]}" \
  "--journal=$RUN_DIR/unfinished-outcomes-$METHOD-$TRIALS.txt" "--output=$SCRATCH/outcomes" || status=$?
[[ -f $SCRATCH/outcomes/outcomes-convergence.csv ]] || exit "$status"
[[ -z $SAMPLES ]] || "$HOST_DIR/samples-$METHOD" "--seed=$SEED" "--trials=$SAMPLES" >"$SCRATCH/outcomes/outcomes-samples.csv"
publish_files "$SCRATCH/outcomes"
rm "$RUN_DIR"/unfinished-outcomes-*

say "Numbers: $RUN_DIR/outcomes-*.csv"
draw_if_possible
exit "$status"
