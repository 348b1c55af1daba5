#!/usr/bin/env bash
# `make bench`: our kernels beside what a user would otherwise write. docs/performance.md has the method.
source scripts/lib/start.sh
source scripts/lib/workers.sh
source scripts/view/view.sh

TABLE_TRIALS=$((1 << 28)) FUSED_TRIALS=$((1 << 33)) SOBOL_TRIALS=$((1 << 36)) LOOP_TRIALS=$((1 << 22))
BEST_OF_BLOCKSIZES="64 128 256 512 1024"
TURNAROUND_BLOCKSIZES="8 32 128"
TURNAROUND_NUMTRIALS="1024 4096 16384 65536 262144 1048576 2097152 4194304"

# Plain sampling would take minutes to reach this tolerance, so a shorter count is scaled up.
ANSWER_TOLERANCE=1e-7 PLAIN_TRIALS=$((1 << 40))

declare -A NORMALS_PROBLEM=([10]=tests/problems/rp107.h [100]=tests/problems/rp63.h) # by their number of normal inputs
GPU_NORMALS=$((100 << 27)) CPU_NORMALS=$((100 << 19)) # draws
NORMALS_BLOCKSIZES="128 256"

ALL_PARTS="tables transfers fused sobol outcomes normals rare openmp openmp-normals openmp-rare turnaround"

FINDINGS=() # options for bench/main.cpp
FAILED=0

# note_if_disturbed ROWS NAME
note_if_disturbed() {
  ! grep -qE ',(neighbour|throttled),' "$1" || note "The bench's timing of $2 was disturbed, so its rate may be too low."
}

# measure ours|baseline NAME PROGRAM OPTION...: an empty NAME leaves each row its kernel's. A program
# that fails has said why, and the rest go on.
measure() {
  local rows=$SCRATCH/rows-${#FINDINGS[@]}.csv name=${2:-${3##*/}}
  progress "Measuring $name (${3##*/})"
  "${@:3}" "--seed=$SEED" >"$rows" || FAILED=1
  FINDINGS+=("--$1=$2:$rows")
  note_if_disturbed "$rows" "$name"
}

on_gpu() { measure "$@" "--device=${GPU[index]}"; }

# Each part has a function that measures. Another may list its programs, so that all are built at once.
cells_at() { for size in $BEST_OF_BLOCKSIZES; do say "$CUDA_DIR/montecarlo-$size-$1"; done; }

tables_programs() { cells_at "$TABLE_TRIALS" && say "$CUDA_DIR/montecarlo-8-$TABLE_TRIALS $CUDA_DIR/bench/tables"; }
bench_tables() {
  local program
  for program in $(cells_at "$TABLE_TRIALS"); do on_gpu ours '' "$program" --csv --kernel=tuned,filtered; done
  on_gpu ours tuned-block-8 "$CUDA_DIR/montecarlo-8-$TABLE_TRIALS" --csv --kernel=tuned
  on_gpu baseline '' "$CUDA_DIR/bench/tables" "--trials=$TABLE_TRIALS"
}

transfers_programs() { say "$CUDA_DIR/montecarlo-128-$((1 << 24)) $CUDA_LIBRARY_DIR/limits"; }
bench_transfers() {
  local cell limits
  read -r cell limits < <(transfers_programs)
  progress "Measuring the copies"
  "$limits" "--device=${GPU[index]}" >"$SCRATCH/limits.csv" || FAILED=1
  "$cell" --csv --kernel=classic,tuned "--seed=$SEED" "--device=${GPU[index]}" >"$SCRATCH/transfers.csv" || FAILED=1
  FINDINGS+=("--transfers=$SCRATCH/transfers.csv" "--limits=$SCRATCH/limits.csv")
  note_if_disturbed "$SCRATCH/transfers.csv" "the copies"
}

fused_programs() { cells_at "$FUSED_TRIALS" && say "$CUDA_DIR/bench/curand"; }
bench_fused() {
  local program
  for program in $(cells_at "$FUSED_TRIALS"); do on_gpu ours fused "$program" --csv --kernel=fused; done
  on_gpu baseline '' "$CUDA_DIR/bench/curand" "--trials=$FUSED_TRIALS"
}

# estimate METHOD OPTION...: in a scratch run, by the programs that `make estimate` uses.
estimate() {
  local METHOD=$1 WORKERS=() run=$SCRATCH/answers
  progress "Timing an estimate with METHOD=$METHOD"
  add_gpu_worker estimate
  mkdir -p "$run/shards" && cp "$RUN_DIR/machine.txt" "$run" &&
    "$LIBRARY_DIR/estimate" "--run=$run" "--method=$METHOD" "${@:2}" "${WORKERS[@]}" "--add-up=$run" >/dev/null
}

sobol_programs() { say "$CUDA_DIR"/{sobol_on_gpu,bench/curand_sobol,estimate-plain,estimate-sobol} "$LIBRARY_DIR/estimate"; }
bench_sobol() {
  on_gpu ours sobol "$CUDA_DIR/sobol_on_gpu" "--trials=$SOBOL_TRIALS"
  on_gpu baseline '' "$CUDA_DIR/bench/curand_sobol" "--trials=$SOBOL_TRIALS"
  if estimate sobol "--tolerance=$ANSWER_TOLERANCE" && estimate plain "--trials=$PLAIN_TRIALS" --shards=1; then
    FINDINGS+=("--estimates=$SCRATCH/answers/estimate.csv" "--tolerance=$ANSWER_TOLERANCE")
  else
    FAILED=1
  fi
}

# time_rare_event BACKEND PLAIN_TRIALS: RP28 to 1%, by `make estimate` itself.
time_rare_event() {
  local part=.rare-$1 estimate
  estimate=(env "RUN=$RUN" "ESTIMATE_PART=$part" "BACKENDS=$1" "SEED=$SEED" "DEVICE=${GPU[index]:-}"
    SCENARIO=tests/problems/rp28.h {AXES,SHARD,SHARDS,SUBMIT,THREADS,TOLERANCE,TRIALS}"=")
  progress "Timing a rare event with BACKENDS=$1"
  rm -rf "${RUN_DIR:?}/$part"
  if "${estimate[@]}" METHOD=importance TOLERANCE=1% bash scripts/cmd/estimate.sh >/dev/null &&
    "${estimate[@]}" METHOD=plain "TRIALS=$2" bash scripts/cmd/estimate.sh >/dev/null; then
    FINDINGS+=("--rare=$1:$SCRATCH/$part/estimate.csv")
  else
    FAILED=1
  fi
  [[ ! -d $RUN_DIR/$part ]] || mv "$RUN_DIR/$part" "$SCRATCH"
}

bench_rare() { time_rare_event cuda 2^37; }
bench_openmp-rare() { time_rare_event openmp 2^29; }

outcomes_programs() { say "$CUDA_DIR/tally_on_gpu"; }
bench_outcomes() { on_gpu ours outcomes "$CUDA_DIR/tally_on_gpu" "--trials=$FUSED_TRIALS"; }

openmp_programs() { say "$HOST_DIR/openmp $HOST_DIR/sobol_on_cpu $HOST_DIR/plain_loop"; }
bench_openmp() {
  local kernel one_thread=(--threads=1 "--trials=$LOOP_TRIALS") fused=("$HOST_DIR/openmp" --csv --kernel=fused)
  for kernel in classic tuned fused; do
    measure ours "openmp-$kernel" "$HOST_DIR/openmp" --csv "--kernel=$kernel" "${one_thread[@]}"
  done
  measure ours openmp-sobol "$HOST_DIR/sobol_on_cpu" "${one_thread[@]}"
  measure baseline plain-loop "$HOST_DIR/plain_loop" --csv "${one_thread[@]}"
  measure ours openmp-fused-all-threads "${fused[@]}" "--trials=$TABLE_TRIALS"
  measure ours openmp-fused-one-thread "${fused[@]}" --threads=1 "--trials=$TABLE_TRIALS"
}

# folder_with INPUTS HOST_DIR|CUDA_DIR PROGRAM...: builds them for that problem, and prints their folder.
# shellcheck disable=SC2030 # the problem is meant to stay in the subshell
folder_with() (
  local programs=("${@:3}")
  SCENARIO=${NORMALS_PROBLEM[$1]}
  check_study
  configure_host_build >/dev/null
  [[ -z $CUDA_DIR ]] || configure_cuda_build
  build "${programs[@]/#/${!2}/}" && say "${!2}"
)

bench_normals() {
  local inputs trials size folder programs
  for inputs in 10 100; do
    trials=$((GPU_NORMALS / inputs)) programs=()
    for size in $NORMALS_BLOCKSIZES; do programs+=("montecarlo-$size-$trials"); done
    [[ $inputs != 10 ]] || programs+=(bench/curand_normal)
    folder=$(folder_with "$inputs" CUDA_DIR "${programs[@]}") || die "the build failed"
    for size in $NORMALS_BLOCKSIZES; do
      on_gpu ours "normals-$inputs" "$folder/montecarlo-$size-$trials" --csv --kernel=fused
    done
    [[ $inputs != 10 ]] || on_gpu baseline '' "$folder/bench/curand_normal" "--trials=$trials"
  done
}

bench_openmp-normals() {
  local inputs folder
  require_openmp
  for inputs in 10 100; do
    folder=$(folder_with "$inputs" HOST_DIR openmp) || die "the build failed"
    measure ours "openmp-normals-$inputs" "$folder/openmp" --csv --kernel=fused --threads=1 \
      "--trials=$((CPU_NORMALS / inputs))"
  done
}

# in_copy COMMAND VARIABLE...: in a copy of the project, so that it starts from clean and leaves no run behind.
in_copy() (
  cd "$SCRATCH/copy" &&
    env {BUILD_DIR,KERNELS,PROGRAM,BACKENDS,DEVICE}= "NVCC=$NVCC_PATH" "${@:2}" bash "$1"
)

sweep_from_clean() {
  rm -rf "$SCRATCH/copy" && copy_sources "$SCRATCH/copy" &&
    in_copy sweep.sh RUN=turnaround BACKENDS=cuda "DEVICE=${GPU[index]}" "BLOCKSIZES=$TURNAROUND_BLOCKSIZES" \
      "NUMTRIALS=$TURNAROUND_NUMTRIALS" "$@"
}

# estimate_after EDIT
estimate_after() {
  { cat scenarios/golf.h && say "// $1"; } >"$SCRATCH/edited.h"
  in_copy scripts/cmd/estimate.sh "RUN=$1" "SCENARIO=$SCRATCH/edited.h" TRIALS=1M
}

course_loop() {
  local size trials
  for trials in $TURNAROUND_NUMTRIALS; do
    for size in $TURNAROUND_BLOCKSIZES; do
      # shellcheck disable=SC2086 # ARCH_FLAGS is a list
      "$NVCC" -ccbin "$CXX" $ARCH_FLAGS "-DBLOCKSIZE=$size" "-DNUMTRIALS=$trials" -o "$SCRATCH/course" bench/course.cu &&
        "$SCRATCH/course" "${GPU[index]}" || return
    done
  done
}

# time_of NAME COMMAND...: a row of turnaround.csv. The command's output is left in $SCRATCH/NAME.
time_of() {
  local start
  start=$(date +%s%N)
  "${@:2}" >"$SCRATCH/$1" || return
  printf '%s,%s,%.1f\n' "$1" "$OMP_NUM_THREADS" "$(($(date +%s%N) - start))e-9"
}

time_waits() {
  local NVCC_PATH
  NVCC_PATH=$(readlink -f "$NVCC")
  say "name,cores,seconds"
  time_of make-sweep sweep_from_clean && time_of program-sweep sweep_from_clean "PROGRAM=$PWD/bench/course.cu" &&
    estimate_after first >/dev/null && time_of estimate-after-edit estimate_after second &&
    time_of course-loop course_loop && read_foreign "$SCRATCH/course-loop" >"$SCRATCH/course.csv" &&
    "$LIBRARY_DIR/bench_figures" "--run=$RUN_DIR" "--check=$SCRATCH/course.csv"
}

bench_turnaround() {
  progress "Timing two sweeps from clean, an estimate after an edit, and the course's loop"
  write_file "$SCRATCH/new/turnaround.csv" time_waits || FAILED=1
}

# Prints the parts to measure. One that the user named and cannot have is an error.
possible_parts() {
  local part backend
  for part in ${PARTS:-$ALL_PARTS}; do
    backend=$(backend_of "$part")
    if wants_backend "$backend" && [[ $backend != cuda || $CUDA_DIR ]]; then
      say "$part"
    elif [[ $PARTS ]]; then
      die "PARTS: $part needs the backend $backend, which is not in use here"
    fi
  done
}

name_run
recall_settings bench
check_study
check_backends
check_choices PARTS "$ALL_PARTS" "any of $ALL_PARTS;"
# shellcheck disable=SC2031 # only subshells have changed them
[[ $SCENARIO == snowball && $PROJECT1 == 0 && -z ${RANGES:-}${CORRELATIONS:-} ]] ||
  die "the baselines are written for the snowball with its default ranges"
configure_host_build
prepare_scenario
prepare_gpu "$(fact gpu)" || true
PARTS=$(possible_parts | paste -sd ' ' -)
if has_word openmp "$PARTS"; then require_openmp; fi
start_run "$(describe_machine)"

# shellcheck disable=SC2046 # plain paths
build "$LIBRARY_DIR/bench_figures" $(for part in $PARTS; do ! have "${part}_programs" || "${part}_programs"; done) ||
  die "the build failed; the baselines need CUDA 12.4 or later. BACKENDS=openmp does not."
mkdir "$SCRATCH/new"
for part in $PARTS; do "bench_$part"; done
end_progress

"$LIBRARY_DIR/bench_figures" "--run=$RUN_DIR" "--into=$SCRATCH/new" ${FINDINGS[@]+"${FINDINGS[@]}"}
publish_files "$SCRATCH/new"
say "Results:$(for file in "$SCRATCH"/new/*.csv; do [[ ! -f $file ]] || printf ' %s' "$RUN_DIR/${file##*/}"; done)"
draw_if_possible
((FAILED == 0)) || die "some measurements failed, and have no new row"
