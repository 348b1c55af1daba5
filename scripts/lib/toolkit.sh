# Picks a CUDA toolkit that suits the GPU, its driver and the host compiler.
source scripts/lib/gpu.sh

# Where to look besides PATH: the usual prefixes, the campus folder and `make setup`'s.
TOOLKIT_FOLDERS=${TOOLKIT_FOLDERS-/usr/local/cuda* /opt/cuda* /usr/lib/cuda /usr/local/apps/cuda/*
  /opt/nvidia/hpc_sdk/*/*/cuda/* .tools/cuda}
NAMED_NVCC=${NVCC:-${CUDA_PATH:+$CUDA_PATH/bin/nvcc}}

toolkit_version() { "$1" --version 2>/dev/null | sed -n 's/.*release \([0-9]*\.[0-9]*\).*/\1/p'; }

# 11.2 becomes 1102, which compares as a number.
rank() { say $((${1%.*} * 100 + ${1#*.})); }

# Prints "VERSION PATH" for each nvcc among the paths on stdin.
with_versions() {
  local nvcc version
  while IFS= read -r nvcc; do
    if version=$(toolkit_version "$nvcc") && [[ $version ]]; then say "$version $nvcc"; fi
  done
}

# The user's choice alone; or else those on PATH in its order, then the rest from the newest.
list_toolkits() {
  local folder
  if [[ $NAMED_NVCC ]]; then
    with_versions <<<"$NAMED_NVCC"
    return
  fi
  {
    type -ap nvcc | with_versions || true
    for folder in $TOOLKIT_FOLDERS; do say "$folder/bin/nvcc"; done | with_versions | sort -s -t . -k 1,1nr -k 2,2nr
  } | awk '!seen[$0]++'
}

# releases_for CAPABILITY: the first toolkit that builds for it, and the first that no longer does.
releases_for() {
  case $1 in
    '') say 9.0 ;;
    3.[02]) say 9.0 11.0 ;;
    3.*) say 9.0 12.0 ;;
    [56].* | 7.[02]) say 9.0 13.0 ;;
    7.5) say 10.0 ;;
    8.0) say 11.0 ;;
    8.6) say 11.1 ;;
    8.7) say 11.4 ;;
    8.9 | 9.0) say 11.8 ;;
    10.0 | 12.0) say 12.8 ;;
    10.1) say 12.8 13.0 ;;
    10.3 | 12.1) say 12.9 ;;
    8.8 | 11.0) say 13.0 ;;
    *) say 13.0 ;; # newer than this table: the trial compile decides
  esac
}

# Sets CAPABILITY from ARCH or else the GPU; with neither it is empty, and nvcc's default applies.
choose_architecture() {
  # Some shells and build tools keep the CPU's name in ARCH.
  [[ ! ${ARCH:-} =~ ^(x86|amd64|i.86|arm|aarch|ppc|linux) ]] || ARCH=''
  CAPABILITY=${GPU[capability]:-}
  if [[ ${ARCH:-} ]]; then
    [[ $ARCH =~ ^(sm_|compute_)?([1-9][0-9]?)\.?([0-9])$ ]] || die "ARCH must be like sm_70 or 7.0, not '$ARCH'"
    CAPABILITY=${BASH_REMATCH[2]}.${BASH_REMATCH[3]}
  fi
  ARCH_FLAGS="${CAPABILITY:+-arch=sm_${CAPABILITY/./} }-Wno-deprecated-gpu-targets"
}

# From CUDA 11 on, a driver runs every toolkit of its own major version.
driver_runs() {
  local driver=${GPU[driver_cuda]:-$1}
  (($(rank "$1") <= $(rank "$driver") || (${1%.*} >= 11 && ${1%.*} == ${driver%.*})))
}

# version_objection VERSION: why that release does not suit the GPU or its driver, or nothing.
version_objection() {
  local first dropped
  read -r first dropped < <(releases_for "$CAPABILITY")
  if (($(rank "$1") < $(rank "$first"))); then
    say "too old${CAPABILITY:+ for compute $CAPABILITY}"
  elif [[ $dropped ]] && (($(rank "$1") >= $(rank "$dropped"))); then
    say "no longer builds for compute $CAPABILITY"
  elif ! driver_runs "$1"; then
    say "too new for the driver, which runs CUDA ${GPU[driver_cuda]}"
  fi
}

# compiler_objection PATH -c|-E: which host compilers a toolkit takes is best found out by trying.
# Preprocessing alone is ten times as quick, and meets the toolkit's own tests of g++ and the architecture.
compiler_objection() {
  local output arguments=("$2" "$SCRATCH/empty.cu")
  [[ $2 == -E ]] || arguments+=(-o "$SCRATCH/empty.o")
  say '__global__ void empty() {}' >"$SCRATCH/empty.cu"
  # shellcheck disable=SC2086 # ARCH_FLAGS is a list
  output=$("$1" -ccbin "$CXX" -std=c++11 $ARCH_FLAGS "${arguments[@]}" 2>&1 >/dev/null) ||
    say "fails with $CXX: $({ grep -m 1 -oE '(error|fatal).*' <<<"$output" || tail -n 1 <<<"$output"; } | cut -c1-160)"
}

# Prints the versions that suit the GPU and its driver, among the toolkits on stdin.
suitable_versions() {
  local version
  cut -d ' ' -f 1 | sort -u | while read -r version; do [[ $(version_objection "$version") ]] || say "$version"; done
}

what_is_needed() {
  local first dropped
  read -r first dropped < <(releases_for "$CAPABILITY")
  printf 'Needed: CUDA %s or later%s%s, and a host compiler that it accepts.\n' "$first" \
    "${dropped:+, before $dropped}" "${GPU[driver_cuda]:+, that a CUDA ${GPU[driver_cuda]} driver runs}"
  if [[ $NAMED_NVCC ]]; then
    say "Only the one that NVCC or CUDA_PATH names was tried; unset those to search."
  else
    say "Load its module or set CUDA_PATH (and CXX, for an older g++), or try \`make setup\`."
  fi
}

# choose_toolkit [thoroughly]: sets NVCC, TOOLKIT and ARCH_FLAGS. Otherwise sets NO_CUDA to the reason,
# and returns 1 if there is no nvcc at all or 2 if none suits.
# shellcheck disable=SC2120 # doctor and setup pass it
choose_toolkit() {
  local toolkits version path objection rejected='' trial=-c
  choose_architecture
  toolkits=$(list_toolkits)
  if [[ -z $toolkits && $NAMED_NVCC ]]; then
    NO_CUDA="no nvcc at '$NAMED_NVCC', where NVCC or CUDA_PATH points. Correct that, or unset it to search."
    return 2
  elif [[ -z $toolkits ]]; then
    NO_CUDA="no nvcc on PATH or in the usual folders. $(what_is_needed)"
    return 1
  fi
  # With one release to choose from, the build itself will find whatever a whole compile would.
  [[ ${1:-} || $(suitable_versions <<<"$toolkits") == *$'\n'* ]] || trial=-E
  while read -r version path; do
    objection=$(version_objection "$version")
    objection=${objection:-$(compiler_objection "$path" "$trial")}
    if [[ -z $objection ]]; then
      NVCC=$path TOOLKIT="CUDA $version"
      return
    fi
    rejected+=$'\n'"  $path (CUDA $version): $objection"
  done <<<"$toolkits"
  NO_CUDA="no CUDA toolkit suits${GPU[name]:+ the ${GPU[name]}}. Found:$rejected"$'\n'$(what_is_needed)
  return 2
}

prepare_toolkit() {
  choose_toolkit || return
  configure_cuda_build
  say "Using GPU ${GPU[index]}, ${GPU[name]} (compute ${GPU[capability]}), with $TOOLKIT from $NVCC"
}

# prepare_gpu [MODEL [ADVICE]]: makes ready to build for a GPU and succeeds, or fails where the CPU is to do
# the work. It stops the script if a GPU was asked for, or is there but cannot be built for.
prepare_gpu() {
  local status=0
  wants_backend cuda || return 1
  if find_gpus; then
    choose_gpu "${1:-}"
    prepare_toolkit || status=$?
  else
    status=$?
  fi
  ((status != 0)) || return 0
  if ((status == 2)) || [[ $BACKENDS || ${DEVICE:-} || ${BATCH_JOB:-} || ${1:-} ]]; then
    die "$NO_CUDA"$'\n'"${2:-To use the CPU alone, add BACKENDS=openmp.}"
  fi
  say "Note: $NO_CUDA"
  say "Running on the CPU alone, with OpenMP. On a login host, \`make submit\` reaches a GPU."
  return 1
}

# The facts that timings rest on, for machine.txt.
describe_machine() {
  say "cores: $OMP_NUM_THREADS"
  if [[ $CUDA_DIR ]]; then
    describe_gpu
    say "toolkit: $TOOLKIT"
    say "cuda_flags: $ARCH_FLAGS $CUDA_FLAGS"
  fi
  # A job that times only the GPU may resume on a node with another CPU.
  local prefix=host_
  if wants_backend openmp; then prefix=''; fi
  say "${prefix}cpu: $(cpu_name)"
  say "${prefix}compiler: $(compiler_name)"
  say "instructions: $(described instructions)"
  say "host_flags: $HOST_FLAGS"
}
