# The programs that run trials for `make estimate` and `make outcomes`. WORKERS holds their options.
source scripts/lib/toolkit.sh

WORKERS=()

# add_worker NAME PROGRAM OPTION: the option tells the program where to run.
add_worker() {
  build "$2" || die "the build failed"
  WORKERS+=("--worker=$1:$2 $3 --seed=$SEED")
}

add_gpu_worker() { add_worker "${GPU[name]}" "$CUDA_DIR/$1-$METHOD" "--device=${GPU[index]}"; }

# Cards of one capability share a build. prepare_gpu has made ready for the first one.
add_every_gpu() {
  local number prepared=${GPU[capability]}
  for number in ${DEVICE:-$(cut -d ' ' -f 1 <<<"$GPUS")}; do
    use_gpu "$number"
    if [[ ${GPU[capability]} != "$prepared" ]] && ! prepare_toolkit; then
      warn "leaving out GPU $number: $NO_CUDA"
      prepared=''
      continue
    fi
    prepared=${GPU[capability]}
    add_gpu_worker "$1"
  done
}

# A seed's count is the same on any processor, so a brief job is not kept waiting for nvcc or the optimiser.
# choose_quick_worker COMMAND TRIALS: sets QUICK_WORKER if that is such a job, or an open-ended one may be.
choose_quick_worker() {
  QUICK_WORKER=$HOST_DIR/quick-$1-$METHOD QUICK_TRIALS=$((1 << 21))
  [[ $METHOD != importance ]] || QUICK_WORKER=$HOST_DIR/$1-$METHOD QUICK_TRIALS=$((1 << 24)) # the search has built most of it
  if (($2 > QUICK_TRIALS)) || [[ $BACKENDS == cuda || ${DEVICE:-}${BATCH_JOB:-} ]] || is_on SUBMIT; then QUICK_WORKER=''; fi
  EXPECTED_TRIALS=$(($2 > 0 ? $2 : QUICK_TRIALS))
}

# A brief job may still have many inputs. A thread of the quick worker makes 16M draws in about a second.
repays_optimiser() { ((EXPECTED_TRIALS * $("$HOST_DIR/describe" inputs) / ${THREADS:-$OMP_NUM_THREADS} > 1 << 24)); }

add_cpu_worker() { add_worker "$(cpu_name)" "$1" "--threads=${THREADS:-$OMP_NUM_THREADS}"; }

# find_workers COMMAND GPU_ADDER: the quick one, or with that function if there is a GPU, or else the CPU.
find_workers() {
  WORKERS=()
  if [[ ${QUICK_WORKER:-} ]]; then
    if repays_optimiser; then QUICK_WORKER=$HOST_DIR/$1-$METHOD; fi
    add_cpu_worker "$QUICK_WORKER"
  elif prepare_gpu ''; then
    "$2" "$1"
  else
    require_openmp
    add_cpu_worker "$HOST_DIR/$1-$METHOD"
  fi
}

# run_stoppably COMMAND PROGRAM OPTION...: in the background, because bash holds a trap back until a
# program in the foreground has ended.
run_stoppably() {
  local status=0 advice="end_progress; warn 'stopped. \`make $1 RUN=$RUN\` goes on from here.'"
  [[ -z ${ESTIMATE_PART:-} ]] || advice=: # the command that it is a part of says so
  # shellcheck disable=SC2064 # the advice is meant to go in now
  trap "kill \$! 2>/dev/null || true; wait; $advice; exit 130" INT TERM
  "${@:2}" &
  wait $! || status=$?
  trap - INT TERM
  return "$status"
}

run_with_workers() { run_stoppably "$@" "${WORKERS[@]}"; }
