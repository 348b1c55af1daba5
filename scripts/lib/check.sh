# Finds the tools that src/check needs, and starts it.
# Its caller has sourced toolkit.sh, sweep_settings.sh and user_code.sh, which a second reading would reset.

checker() { CHECK_SCRATCH=$SCRATCH "$LIBRARY_DIR/check" "$@" 9>&-; }

# tell_checker NAME WORD...: a word a line, since a path may hold spaces.
tell_checker() {
  local IFS=$'\n'
  export "CHECK_$1=${*:2}"
}

has_address_sanitizer() {
  "$CXX" -fsanitize=address -x c++ - -o "$SCRATCH/sanitized" <<<'int main() {}' &&
    ASAN_OPTIONS=detect_leaks=0 "$SCRATCH/sanitized"
} &>/dev/null

# Sets CHECK_ON to gpu or cpu. With no GPU, nvcc still says what compiles.
choose_processor() {
  local memcheck visible
  export CHECK_ON=cpu
  if wants_backend cuda && find_gpus && choose_gpu && choose_toolkit; then
    CHECK_ON=gpu
    keep_driver_awake
    # The chosen GPU, as the programs' only one.
    mapfile -t visible < <(words_of "${CUDA_VISIBLE_DEVICES:-}")
    export CUDA_VISIBLE_DEVICES=${visible[${GPU[index]}]:-${GPU[index]}}
    for memcheck in "$(dirname "$(readlink -f "$NVCC")")"/{compute-sanitizer,cuda-memcheck}; do
      if [[ -x $memcheck ]]; then tell_checker MEMCHECK "$memcheck" --report-api-errors no --print-limit 1 && break; fi
    done
  elif [[ $BACKENDS == cuda || ${DEVICE:-} ]] && wants_backend cuda; then
    die "$NO_CUDA"$'\n'"To check on the CPU, leave out BACKENDS and DEVICE."
  else
    [[ -z ${GPU[name]:-} ]] || say "Note: $NO_CUDA"
    choose_toolkit || return 0
    # An old toolkit's default is an old card, which lacks some atomics.
    [[ $CAPABILITY ]] || (($(rank "${TOOLKIT#CUDA }") >= 1300)) || ARCH_FLAGS+=" -arch=sm_70"
  fi
  # shellcheck disable=SC2086 # a list of flags
  tell_checker NVCC "$NVCC" -ccbin "$CXX" $ARCH_FLAGS
}

# prepare_checker [cuda], after configure_host_build.
prepare_checker() {
  local -A USER_FILE=()
  local knob knobs='' probes=openmp
  require_plain_scratch
  unset "${!CHECK_@}"
  for knob in ${KNOBS:-}; do knobs+=" -D${knob%%,*}"; done
  export CHECK_CXX=$CXX CHECK_LIBRARY=$LIBRARY_DIR CHECK_PROJECT1=$PROJECT1 CHECK_TIMEOUT=$TIMEOUT
  if has_address_sanitizer; then tell_checker SANITIZER -fsanitize=address; fi
  if [[ ${1:-} ]]; then
    USER_FILE=([CUDA_PROGRAM]=yes) # so that openmp_flags leaves out those for nvcc
    choose_processor
    probes+=" stand-in gpu"
  fi
  tell_checker CUDA_FLAGS "$(tr ' ' '\n' <<<"${FLAGS:-}$knobs")"
  tell_checker OPENMP_FLAGS "$(tr ' ' '\n' <<<"$(openmp_flags)$knobs")"
  [[ -e $LIBRARY_DIR/check ]] || say "Building the checker, which is done once"
  # shellcheck disable=SC2046,SC2086 # plain paths
  build "$LIBRARY_DIR/check" $(printf "$LIBRARY_DIR/probe-%s.wraps " $probes) || die "$CXX could not build the checker"
}

use_named_scenario() {
  build_scenario "$HOST_DIR/module.so"
  tell_checker NAMED "$HOST_DIR/module.so"
}

use_shipped_scenarios() {
  local name modules=()
  tell_make MODULES_DIR "$BUILD_DIR/scenarios-$(digest <<<"$(watch_files scenarios/*.h) $LIBRARY_DIR")"
  for name in $(shipped_scenarios); do modules+=("$MODULES_DIR/$name.so"); done
  build_scenario "${modules[@]}"
  tell_checker SHIPPED "${modules[@]}"
}

# Sets PROGRAMS to the files of a sweep's PROGRAM, and fails if there are none.
list_sweep_programs() {
  PROGRAMS=(${USER_FILE[CUDA_PROGRAM]:+"${USER_FILE[CUDA_PROGRAM]}"} ${USER_FILE[OPENMP_PROGRAM]:+"${USER_FILE[OPENMP_PROGRAM]}"})
  ((${#PROGRAMS[@]} > 0))
}

# For a sweep: prints the facts that its OpenMP program is to be held to, if that has Project #1's ranges.
project1_facts() (
  prepare_checker >&2
  use_named_scenario
  checker ranges "${USER_FILE[OPENMP_PROGRAM]}"
)

# For a sweep in which a program's probability was wrong: says what `make check` would.
diagnose_sweep() (
  list_sweep_programs
  say "Looking for the mistake"
  prepare_checker ${USER_FILE[CUDA_PROGRAM]:+cuda}
  use_shipped_scenarios
  # A sweep has a scenario even when the user chose none.
  [[ $SCENARIO == "$(default_of sweep SCENARIO)" && -z ${RANGES:-}${CORRELATIONS:-} ]] || use_named_scenario
  checker explain "${PROGRAMS[@]}"
)

# For `make submit`: stops for a program that cannot compile. A job's modules may bring a newer compiler.
require_programs_compile() (
  local file error complain=die
  [[ $(user_files) ]] || exit 0
  # shellcheck source=/dev/null # only here, for what they set would be sent to the job
  source scripts/lib/toolkit.sh && source scripts/lib/user_code.sh
  have "$CXX" || exit 0
  configure_library_build >/dev/null
  THREADS=${THREADS:-1} check_with_sweep
  ! has_axes && has_openmp && list_sweep_programs || exit 0
  [[ -z ${MODULES:-} ]] || complain=warn
  configure_host_build >/dev/null
  BACKENDS=openmp prepare_checker ${USER_FILE[CUDA_PROGRAM]:+cuda}
  for file in "${PROGRAMS[@]}"; do
    error=$(checker compile "$file") || "$complain" "${file##*/}: $error"
  done
)
