# Makes ready for sweep.sh: the settings, the compilers, the user's code and the run.
source scripts/lib/run.sh
source scripts/lib/sweep_settings.sh
source scripts/lib/toolkit.sh
source scripts/lib/user_code.sh
source scripts/lib/axes.sh
source scripts/view/view.sh

announce_build() {
  [[ ${HAS_BUILT:-} ]] || say "Building on $OMP_NUM_THREADS cores"
  HAS_BUILT=yes
}

build_cells() {
  announce_build
  build "$@" || warn "not everything could be built"
}

# A new run will ask for all of our binaries. Built beside the sweep's own programs, they leave no core
# idle until the plan is made. With a user's code they wait their turn, so that its errors come at once.
start_on_new_run() {
  local size trials cells='' host_programs="$HOST_DIR/describe $HOST_DIR/no_value"
  if [[ -f $RUN_DIR/plan.csv || $(user_files) || -z $CUDA_DIR ]] || ! is_catalogued; then return; fi
  for trials in $NUMTRIALS; do
    for size in $BLOCKSIZES; do cells+="$CUDA_DIR/montecarlo-$size-$trials "; done
  done
  if wants_backend openmp; then host_programs+=" $HOST_DIR/openmp $HOST_DIR/plain_loop"; fi
  announce_build
  # The longest jobs go first, and a cell brings in the harness that all of them link.
  # shellcheck disable=SC2086 # lists of plain paths
  build_ahead "$SWEEP_OWNER" "$CUDA_LIBRARY_DIR/limits" ${cells%% *} $host_programs $cells
}

prepare_sweep_build() {
  configure_host_build
  if has_cuda_file; then
    BACKENDS=${BACKENDS:-cuda openmp} require_gpu_for_user_code
  else
    prepare_gpu "$(fact gpu)" || true
  fi
  if wants_backend openmp; then require_openmp; fi
  if [[ $CUDA_DIR ]]; then keep_driver_awake; fi
  tell_make SWEEP_OWNER "$LIBRARY_DIR/sweep"
  start_on_new_run
  prepare_scenario "$SWEEP_OWNER" "$HOST_DIR/no_value"
  export BACKENDS BLOCKSIZES THREADS NUMTRIALS KNOBS FLAGS MEASURE SEED TIMEOUT SCRATCH CUDA_DIR CUDA_LIBRARY_DIR # for `sweep`
  prepare_user_code
}

# With AXES a cell that failed has a row too, and then nothing may be found.
has_values() { has_rows "$RUN_DIR/results.csv" && { ! has_axes || grep -q '^best:' "$RUN_DIR/findings.txt"; }; }

describe_cpu_cache() {
  local bytes
  bytes=$(getconf LEVEL3_CACHE_SIZE 2>/dev/null) || true
  [[ ! $bytes =~ ^[1-9][0-9]*$ ]] || say "cpu_cache_bytes: $bytes"
}

# Turns ENERGY off for this sweep, and says why, where nothing can count it.
prepare_energy() {
  local why
  export ENERGY
  is_on ENERGY || return 0
  if [[ $CUDA_DIR ]]; then
    build "$LIBRARY_DIR/energy_counter" || die "the energy counter's reader could not be built"
    if why=$("$LIBRARY_DIR/energy_counter" "${GPU[address]}" 2>&1); then return; fi
    note "$why"
  else
    warn "ENERGY=1 is ignored: it measures a GPU, and this sweep times none"
  fi
  ENERGY=0
}

prepare_study_sweep() {
  check_study
  THREADS=${THREADS:-$(default_threads)}
  prepare_sweep_build
  start_run "$(describe_machine && describe_cpu_cache && describe_user_code && "$HOST_DIR/no_value")"
  prepare_energy
}

prepare_sweep() {
  name_run
  load_sweep_settings
  if has_axes; then prepare_axes_sweep; else prepare_study_sweep; fi
  trap 'end_progress; warn "stopped. What was measured is kept, and \`make sweep RUN=$RUN\` measures what is missing."; exit 130' INT TERM
  if [[ $CUDA_DIR ]] && (($(gpu_process_count) > 0)); then note "another process was using the GPU during the sweep"; fi
}
