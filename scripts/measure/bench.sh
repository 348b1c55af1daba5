#!/usr/bin/env bash
# `make bench`: our kernels beside what a user would otherwise write. docs/performance.md has the method.
source scripts/common/start.sh
source scripts/common/settings.sh
source scripts/measure/build.sh
source scripts/machine/gpu.sh
source scripts/machine/toolkit.sh
source scripts/common/run.sh
source scripts/view/results.sh
source scripts/view/graphs.sh

TABLE_TRIALS=$((1 << 28)) FUSED_TRIALS=$((1 << 33)) LOOP_TRIALS=$((1 << 22))
BEST_OF_BLOCKSIZES="64 128 256 512 1024"
TURNAROUND_BLOCKSIZES="8 32 128"
TURNAROUND_NUMTRIALS="1024 4096 16384 65536 262144 1048576 2097152 4194304"
FAILED=0

# measure COMMAND...: adds its rows. One that fails has said why, and the rest go on.
measure() {
  progress "Measuring $(if [[ $1 == ours ]]; then say "$2 (${3##*/})"; else say "the baseline ${1##*/}"; fi)"
  "$@" --seed "$SEED" >>"$SCRATCH/rows" || FAILED=1
}

# ours NAME PROGRAM OPTION...: one of our kernels, as a row in the baselines' form.
ours() {
  "${@:2}" --csv | run_awk "columns bench_row" "name=$1" -
}

bench_gpu() {
  local size programs=("$CUDA_DIR/bench/tables" "$CUDA_DIR/bench/curand" "$CUDA_DIR/montecarlo-8-$TABLE_TRIALS")
  local device=--device=$GPU_NUMBER
  for size in $BEST_OF_BLOCKSIZES; do programs+=("$CUDA_DIR/montecarlo-$size-"{"$TABLE_TRIALS","$FUSED_TRIALS"}); done
  build "${programs[@]}" || die "the build failed; the baselines need CUDA 12.4 or later. BACKENDS=openmp does not."

  for size in $BEST_OF_BLOCKSIZES; do measure ours tuned "$CUDA_DIR/montecarlo-$size-$TABLE_TRIALS" --kernel tuned "$device"; done
  measure ours tuned-block-8 "$CUDA_DIR/montecarlo-8-$TABLE_TRIALS" --kernel tuned "$device"
  measure "$CUDA_DIR/bench/tables" --trials "$TABLE_TRIALS" "$device"
  for size in $BEST_OF_BLOCKSIZES; do measure ours fused "$CUDA_DIR/montecarlo-$size-$FUSED_TRIALS" --kernel fused "$device"; done
  measure "$CUDA_DIR/bench/curand" --trials "$FUSED_TRIALS" "$device"
}

bench_cpu() {
  local kernel
  build "$HOST_DIR/openmp" "$HOST_DIR/plain_loop" || die "the build failed"
  for kernel in classic tuned fused; do
    measure ours "openmp-$kernel" "$HOST_DIR/openmp" --kernel "$kernel" --threads 1 --trials "$LOOP_TRIALS"
  done
  measure ours plain-loop "$HOST_DIR/plain_loop" --threads 1 --trials "$LOOP_TRIALS"
  measure ours openmp-fused-all-threads "$HOST_DIR/openmp" --kernel fused --trials "$TABLE_TRIALS"
  measure ours openmp-fused-one-thread "$HOST_DIR/openmp" --kernel fused --threads 1 --trials "$TABLE_TRIALS"
}

# In a copy of the project, so that it starts from clean and leaves no run behind.
sweep_from_clean() {
  BUILD_DIR='' RUN=turnaround BACKENDS=cuda DEVICE=$GPU_NUMBER NVCC=$(readlink -f "$NVCC") \
    BLOCKSIZES=$TURNAROUND_BLOCKSIZES NUMTRIALS=$TURNAROUND_NUMTRIALS bash "$SCRATCH/copy/sweep.sh"
}

course_loop() {
  local size trials
  for trials in $TURNAROUND_NUMTRIALS; do
    for size in $TURNAROUND_BLOCKSIZES; do
      # shellcheck disable=SC2086 # ARCH_FLAGS is a list
      "$NVCC" -ccbin "$CXX" $ARCH_FLAGS "-DBLOCKSIZE=$size" "-DNUMTRIALS=$trials" -o "$SCRATCH/course" bench/course.cu &&
        "$SCRATCH/course" "$GPU_NUMBER" || return
    done
  done
}

# time_of NAME COMMAND: a row of turnaround.csv. The command's output is left in $SCRATCH/NAME.
time_of() {
  local start
  start=$(date +%s%N)
  "$2" >"$SCRATCH/$1" || return
  printf '%s,%s,%.1f\n' "$1" "$OMP_NUM_THREADS" "$(($(date +%s%N) - start))e-9"
}

bench_turnaround() {
  copy_sources "$SCRATCH/copy" || return
  say "name,cores,seconds"
  time_of make-sweep sweep_from_clean && time_of course-loop course_loop || return
  read_results "$SCRATCH/course-loop" >"$SCRATCH/course.csv" || return
  ROWS=$SCRATCH/course.csv analyse check_probabilities table=default >&2
}

name_run
recall_settings bench
check_study
check_backends
[[ $SCENARIO == snowball && $PROJECT1 == 0 && -z ${RANGES:-} ]] ||
  die "the baselines are written for the snowball with its default ranges"
prepare_host_build
prepare_gpu "$(fact gpu)" || true
if wants_backend openmp; then require_openmp; fi
start_run "$(describe_machine)"

if [[ $CUDA_DIR ]]; then bench_gpu; fi
if wants_backend openmp; then bench_cpu; fi
if [[ $CUDA_DIR ]]; then
  progress "Timing a sweep from clean, then the course's loop"
  write_file "$RUN_DIR/turnaround.csv" bench_turnaround || FAILED=1
fi
end_progress

earlier=$RUN_DIR/bench.csv
[[ -f $earlier ]] || earlier=/dev/null
write_file "$RUN_DIR/bench.csv" run_awk bench_best "$SCRATCH/rows" earlier=1 "$earlier"
[[ -f $RUN_DIR/turnaround.csv ]] && tables=("$RUN_DIR"/{bench,turnaround}.csv) || tables=("$RUN_DIR/bench.csv")
run_awk bench_summary "${tables[@]}"
say "Results: ${tables[*]}"
draw_if_possible
((FAILED == 0)) || die "some measurements failed, and have no new row"
