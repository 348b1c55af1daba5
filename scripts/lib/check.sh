# Finds the tools that src/check needs, and starts it for each program.
# Its caller has sourced toolkit.sh, sweep_settings.sh and user_code.sh, which a second reading would reset.

checker() { "$LIBRARY_DIR/check" "$@" 9>&-; }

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

# For the PROGRAMS that were added, after configure_host_build.
prepare_checker() {
  local -A USER_FILE=()
  local name knob knobs='' tools=("$LIBRARY_DIR/check") linked=$LIBRARY_DIR/src/check/linked wraps=()
  require_plain_scratch
  unset "${!CHECK_@}"
  for knob in ${KNOBS:-}; do knobs+=" -D${knob%%,*}"; done
  tell_checker CXX "$CXX"
  tell_checker STALLS "$linked/stalls.o"
  tools+=("$linked/stalls.o")
  export PROJECT1 TIMEOUT
  if has_address_sanitizer; then tell_checker SANITIZER -fsanitize=address; fi
  if [[ "${PROGRAMS[*]} " == *".cu "* ]]; then
    USER_FILE=([CUDA_PROGRAM]=yes) # so that openmp_flags leaves out those for nvcc
    choose_processor
    for name in cuda{Malloc,MallocManaged,Free,Memcpy,MemcpyAsync} {,__}cudaLaunchKernel{,_ptsz}; do wraps+=(-Xlinker "--wrap=$name"); done
    tell_checker PROBE "$linked/probe.o" "$LIBRARY_DIR/common.a" "${wraps[@]}"
    tell_checker STAND_IN "$linked/runtime.o"
    tools+=("$linked"/{probe,runtime}.o)
  fi
  tell_checker CUDA_FLAGS "$(tr ' ' '\n' <<<"${FLAGS:-}$knobs")"
  tell_checker OPENMP_FLAGS "$(tr ' ' '\n' <<<"$(openmp_flags)$knobs")"
  [[ -e ${tools[0]} ]] || say "Building the checker, which is done once"
  build "${tools[@]}" || die "$CXX could not build the checker"
}

# prepare_scenarios [named]: the one in force, or else all that are shipped.
prepare_scenarios() {
  local name modules=("$HOST_DIR/module.so")
  if [[ -z ${1:-} ]]; then
    tell_make MODULES_DIR "$BUILD_DIR/scenarios-$(digest <<<"$(watch_files scenarios/*.h) $LIBRARY_DIR")"
    modules=()
    for name in $(shipped_scenarios); do modules+=("$MODULES_DIR/$name.so"); done
  fi
  build_scenario "${modules[@]}"
  tell_checker SCENARIOS "${modules[@]}"
}

# add_check NAME FILE: the file goes last in PROGRAMS, a folder for it in FOLDERS, and its path in a mirror there in MIRRORED.
PROGRAMS=() FOLDERS=() MIRRORED=()
add_check() {
  local folder=$SCRATCH/check-${#FOLDERS[@]}
  mkdir "$folder"
  printf %s "$1" >"$folder/name"
  PROGRAMS+=("$2")
  FOLDERS+=("$folder")
  MIRRORED+=("$(mirror "$2" "$folder/mirror-program")")
}

# Each in a process of its own, so that one's end is not another's. Only its row and log are kept.
judge_all() {
  local at
  # shellcheck disable=SC2016 # code for another shell
  for at in "${!FOLDERS[@]}"; do printf '%s\0' "${FOLDERS[at]}" "${MIRRORED[at]}"; done |
    xargs -0 -n 2 -P "$OMP_NUM_THREADS" bash -c '"$0" judge "$1" "$2" &>"$1/log"; rm -rf "$1"/{run-*,program}; true' \
      "$LIBRARY_DIR/check" 9>&-
}

# Adds the files of a sweep's PROGRAM, and fails if there are none.
add_sweep_programs() {
  local file
  for file in "${USER_FILE[CUDA_PROGRAM]:-}" "${USER_FILE[OPENMP_PROGRAM]:-}"; do
    [[ -z $file ]] || add_check "${file##*/}" "$file"
  done
  ((${#PROGRAMS[@]} > 0))
}

# For a sweep: prints the facts that its OpenMP program is to be held to, if that has Project #1's ranges.
project1_facts() (
  add_check program "${USER_FILE[OPENMP_PROGRAM]}"
  prepare_checker >&2
  prepare_scenarios named
  checker ranges "${FOLDERS[0]}" "${MIRRORED[0]}"
  rm -r "${FOLDERS[0]}"
)

# For a sweep in which a program's probability was wrong: says what `make check` would.
diagnose_sweep() (
  local named=named
  add_sweep_programs
  # A sweep has a scenario even when the user chose none.
  [[ $SCENARIO != "$(default_of sweep SCENARIO)" || ${RANGES:-}${CORRELATIONS:-} ]] || named=''
  say "Looking for the mistake"
  prepare_checker
  prepare_scenarios "$named"
  judge_all
  checker explain "${FOLDERS[@]}"
)

# For `make submit`: stops for a program that cannot compile. A job's modules may bring a newer compiler.
require_programs_compile() (
  local at error complain=die
  [[ $(user_files) ]] || exit 0
  # shellcheck source=/dev/null # only here, for what they set would be sent to the job
  source scripts/lib/toolkit.sh && source scripts/lib/user_code.sh
  have "$CXX" || exit 0
  configure_library_build >/dev/null
  THREADS=${THREADS:-1}
  check_with_sweep
  ! has_axes && has_openmp && add_sweep_programs || exit 0
  [[ -z ${MODULES:-} ]] || complain=warn
  configure_host_build >/dev/null
  BACKENDS=openmp prepare_checker
  for at in "${!FOLDERS[@]}"; do
    error=$(checker compile "${FOLDERS[at]}" "${MIRRORED[at]}") || "$complain" "${PROGRAMS[at]##*/}: $error"
  done
)
