# Makes ready for sweep.sh: the settings, the compilers, the user's code and the run.
source scripts/lib/sweep_settings.sh
source scripts/lib/toolkit.sh
source scripts/lib/user_code.sh
source scripts/lib/check.sh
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
  local size trials cells='' host_programs=$HOST_DIR/describe
  if [[ -f $RUN_DIR/machine.txt || $(user_files) || -z $CUDA_DIR ]] || ! is_catalogued; then return; fi
  for trials in $NUMTRIALS; do
    for size in $BLOCKSIZES; do cells+="$CUDA_DIR/montecarlo-$size-$trials "; done
  done
  if wants_backend openmp; then host_programs+=" $HOST_DIR/openmp $HOST_DIR/plain_loop"; fi
  announce_build
  # The longest jobs go first, and a cell brings in the harness that all of them link.
  # shellcheck disable=SC2086 # lists of plain paths
  build_ahead "$LIBRARY_DIR/sweep" "$CUDA_LIBRARY_DIR/limits" ${cells%% *} $host_programs $cells
}

require_gpu_for_user_code() {
  BACKENDS=${BACKENDS:-cuda openmp} prepare_gpu "$(fact gpu)" \
    "Your CUDA code needs a GPU and a toolkit. On a login host, \`make submit\` reaches a GPU."
}

# From Linux, which lists a cache under each of its cores. In a virtual machine, getconf counts the whole host's.
describe_cpu_cache() {
  local cache
  for cache in /sys/devices/system/cpu/cpu*/cache/index3; do
    [[ ! -r $cache/size ]] || say "$(<"$cache/size") $(<"$cache/shared_cpu_map")"
  done | sort -u | awk '{ kib += $1 } END { if (kib > 0) printf "cpu_cache_bytes: %.0f\n", 1024 * kib }'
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

# An OpenMP program may have Project #1's ranges. Alone, it makes the run one of those. Beside CUDA code,
# which has Project #5's, it gets a reference of its own in OPENMP_FACTS.
find_openmp_ranges() {
  OPENMP_FACTS=''
  [[ ${USER_FILE[OPENMP_PROGRAM]:-} && -z $NAMED_PROJECT1${RANGES:-}${CORRELATIONS:-} ]] || return 0
  OPENMP_FACTS=$(project1_facts)
  [[ $OPENMP_FACTS ]] || return 0
  say "${USER_FILE[OPENMP_PROGRAM]##*/} has Project #1's ranges, and is held to their probability."
  has_cuda_file || { PROJECT1=1 OPENMP_FACTS='' && configure_host_build; }
}

prepare_study_sweep() {
  THREADS=${THREADS:-$(default_threads)}
  configure_host_build
  find_openmp_ranges
  if has_cuda_file; then require_gpu_for_user_code; else prepare_gpu "$(fact gpu)" || true; fi
  if wants_backend openmp; then require_openmp; fi
  if [[ $CUDA_DIR ]]; then keep_driver_awake; fi
  start_on_new_run
  # Every cell of a CUDA program waits for our timer, so that is built beside the sweep itself.
  local timer=("$CUDA_LIBRARY_DIR"/{src/program/launches.o,limits})
  prepare_scenario "$LIBRARY_DIR/sweep" ${USER_FILE[CUDA_PROGRAM]:+"${timer[@]}"}
  check_with_sweep
  probe_user_code
  start_run "$(describe_machine && describe_cpu_cache && describe_user_code && "$HOST_DIR/describe" sample && say "$OPENMP_FACTS")"
  prepare_energy
}

describe_any_program() {
  local name=${CUDA_PROGRAM_SOURCES:-$OPENMP_PROGRAM_SOURCES}
  name=${name%% *} name=${name##*/}
  describe_run 3
  say "scenario: (none)"
  say "program: $(tr -c '[:print:]\n' _ <<<"${PROGRAM##*/}")"
  say "axes: $(words_of "$(fact axes) $(names_of_axes "$AXES")" | awk '!seen[$0]++' | paste -sd ' ' -)"
  say "command: ${LAUNCHER:+$LAUNCHER }./${name%.*}${ARGS:+ $ARGS}"
  say "measure: ${MEASURE:-(the one rate or time)}"
  say "expect: ${EXPECT:-(nothing)}"
  describe_user_code
  say "cores: $OMP_NUM_THREADS"
  say "cpu: $(cpu_name)"
  say "compiler: $(compiler_name)"
  if has_cuda_file; then
    describe_gpu
    say "toolkit: $TOOLKIT"
  elif uses_opencl && find_gpus; then
    say "visible_gpus: $(cut -d ' ' -f 6- <<<"$GPUS" | paste -sd , -)"
  fi
}

# With AXES the sweep is of the user's program alone, and has no scenario.
prepare_axes_sweep() {
  local launcher
  read -r launcher _ <<<"${LAUNCHER:-}"
  [[ -z $launcher || $launcher == *[/\{]* ]] || have "$launcher" || die "LAUNCHER: there is no '$launcher' here"
  choose_compiler
  configure_library_build
  [[ -e $LIBRARY_DIR/sweep ]] || say "Building the sweep itself, which is done once for each compiler"
  check_with_sweep
  if has_cuda_file; then
    require_gpu_for_user_code
    keep_driver_awake
  fi
  probe_user_code
  open_run "$(describe_any_program)"
  CXX=$PROGRAM_CXX remember CXX
}

prepare_sweep() {
  name_run
  load_sweep_settings
  if has_axes; then prepare_axes_sweep; else prepare_study_sweep; fi
  trap 'end_progress; warn "stopped. What was measured is kept, and \`make sweep RUN=$RUN\` measures what is missing."; exit 130' INT TERM
  if [[ $CUDA_DIR ]] && (($(gpu_process_count) > 0)); then note "another process was using the GPU during the sweep"; fi
}

# Between two waves. With AXES no kernels of ours follow, and a search's many waves are spared the question.
preview_program() {
  if has_axes || [[ -z $(sweep preview) ]]; then return; fi
  (derive_tables && print_summary)
  say "Next, our own kernels are timed for comparison. Ctrl-C stops here, and keeps that table."
}

# explain_failure STATUS: the verdict's 3 means a wrong probability, whose cause `make check` may find.
explain_failure() {
  if (($1 == 3)); then diagnose_sweep; fi
  exit 1
}
