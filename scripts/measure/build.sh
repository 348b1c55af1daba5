# Builds programs into folders named after all that goes into them. Needs settings.sh.
# shellcheck disable=SC2034 # make and the callers use what is set here
source scripts/measure/scenario.sh

BUILD_DIR=${BUILD_DIR:-build}
[[ $BUILD_DIR =~ ^[A-Za-z0-9_./][A-Za-z0-9_./-]*$ ]] || die "BUILD_DIR must be a plain path, not '$BUILD_DIR'"
export CXX=${CXX:-g++}

# A toolkit from `make setup` brings a compiler that it is sure to accept. That one cannot link
# from a path with a space in it, which leaves the machine's own.
prefer_bundled_compiler() {
  local bundled
  for bundled in .tools/cuda/bin/*-linux-gnu-g++; do
    if [[ $CXX == g++ && -x $bundled && $PWD != *" "* ]]; then CXX=$PWD/$bundled; fi
  done
}
prefer_bundled_compiler

# No contraction of a * b + c on either side, or a scenario's rounding would differ between them.
# The two -fno flags change no value: they let square roots and branches into vector code.
HOST_FLAGS="-std=c++11 -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math -Werror=return-type"
CUDA_FLAGS="-std=c++11 -fmad=false -Werror cross-execution-space-call"
CUDA_LINK_FLAGS="-Xlinker -s"
CUDA_DIR='' ARCH_FLAGS=''

# What the Makefile's compile rules are told. A folder that is not in use gets a name of its own.
FOLDER_VARIABLES="LIBRARY_DIR HOST_DIR CUDA_LIBRARY_DIR CUDA_DIR KERNELS_DIR CUDA_PROGRAM_DIR OPENMP_PROGRAM_DIR TESTS_DIR"
FLAG_VARIABLES="HOST_FLAGS CUDA_FLAGS CUDA_LINK_FLAGS ARCH_FLAGS KERNELS_FLAGS CUDA_PROGRAM_FLAGS OPENMP_PROGRAM_FLAGS"

digest() { sha256sum | cut -c1-12; }
library_sources() { cat Makefile params.h helper_cuda.h src/*/*.* src/*/*/*.* bench/* scenarios/*_exact.h; }
source_digest() { { library_sources && cat montecarlo.cu "$SCENARIO_FILE"; } | digest; }

WATCHED_FILES=$SCRATCH/watched # the checksums of the user's own code
sources_are_unchanged() {
  [[ $(source_digest) == "$SOURCE" ]] && { [[ ! -s $WATCHED_FILES ]] || sha256sum --check --status "$WATCHED_FILES" 2>/dev/null; }
}

# Two nodes may share a checkout and a compiler's name, yet not a C library.
compiler_identity() {
  readlink -f "$(command -v "$CXX")"
  "$CXX" --version
  uname -m
  getconf GNU_LIBC_VERSION 2>/dev/null || true
}

compiler_name() { "$CXX" --version | sed -n 1p; }

has_openmp() {
  "$CXX" -fopenmp -x c++ - -o "$SCRATCH/openmp" &>/dev/null <<<$'#include <omp.h>\nint main() { return !omp_get_max_threads(); }'
}

require_compiler() {
  have "$CXX" || die "there is no C++ compiler '$CXX'. Load a module, set CXX, or run \`make setup\`."
}

require_openmp() {
  has_word -fopenmp "$HOST_FLAGS" || die "$CXX has no OpenMP. Set CXX to a g++, or use BACKENDS=cuda."
}

# These would change what a compiler makes, or how threads and launches run, and so a figure.
ignore_environment() {
  local name
  for name in ${!OMP_*} ${!GOMP_*} ${!NVCC_*} CUDA_{LAUNCH_BLOCKING,MODULE_LOADING,FORCE_PTX_JIT,AUTO_BOOST}; do
    [[ ${!name:-} && $name != NVCC_CCBIN ]] || continue
    [[ $name == OMP_NUM_THREADS ]] || say "Note: ignoring $name from the environment, so that timings compare."
    unset "$name"
  done
}

# Sets LIBRARY_DIR and HOST_DIR.
configure_host_build() {
  require_compiler
  ignore_environment
  if has_openmp; then
    HOST_FLAGS+=" -fopenmp"
    CUDA_LINK_FLAGS+=" -Xcompiler -fopenmp"
  fi
  OMP_NUM_THREADS=$(usable_cores)
  export OMP_NUM_THREADS

  SOURCE=$(source_digest)
  LIBRARY_DIR=$BUILD_DIR/library-$({ library_sources && compiler_identity && say "$HOST_FLAGS"; } | digest)
  HOST_DIR=$BUILD_DIR/host-$({ print_scenario && say "$LIBRARY_DIR $PROJECT1 $OVERRIDES"; } | digest)
  mkdir -p "$HOST_DIR" || die "cannot make folders in $BUILD_DIR; set BUILD_DIR to a place that you can write to"
  write_once "$HOST_DIR/scenario.h" print_scenario
  write_once "$HOST_DIR/config.h" print_config
}

# Another node may be reading it, and over NFS a file that is replaced goes stale.
write_once() { [[ -f $1 ]] || write_file "$@" || cannot_write "${1%/*}"; }

# Sets CUDA_LIBRARY_DIR and CUDA_DIR, once toolkit.sh has chosen NVCC and ARCH_FLAGS.
prepare_cuda_build() {
  CUDA_LIBRARY_DIR=$BUILD_DIR/cuda-library-$({
    "$NVCC" --version
    say "$LIBRARY_DIR $NVCC $ARCH_FLAGS $CUDA_FLAGS $CUDA_LINK_FLAGS"
  } | digest)
  CUDA_DIR=$BUILD_DIR/cuda-$({ cat montecarlo.cu && say "$HOST_DIR $CUDA_LIBRARY_DIR"; } | digest)
}

# The first few errors, each once, without the pages of context around them.
show_errors() {
  { grep -E 'error\>|fatal|undefined reference|multiple definition|cannot find' "$1" || cat "$1"; } |
    sed -E '/^collect2|errors? detected in the compilation/d; s|^.*/mirror-[a-z-]*/||' |
    awk '!seen[$0]++ && ++shown <= 3 { print "  " substr($0, 1, 240) }' >&2
}

# Stops for a failure that is the machine's, so that no caller blames the source for it.
stop_if_machine_failed() {
  if grep -qE 'No space left|quota exceeded' "$1"; then
    die "the compiler ran out of disk space. It writes to $BUILD_DIR and to ${TMPDIR:-/tmp}; set BUILD_DIR or TMPDIR."
  elif grep -qE 'Killed|[Tt]erminated program|died due to signal 9|Error 137|memory exhausted|out of memory' "$1"; then
    die "the compiler was killed, most likely for lack of memory or by a limit on this machine"
  fi
}

# start_build PROGRAM...: builds all that it can, in parallel and in the background. It ends with the script.
start_build() {
  local name settings=("UNIQUE=$HOSTNAME.$BASHPID")
  for name in $FOLDER_VARIABLES; do settings+=("$name=${!name:-no-$name}"); done
  for name in $FLAG_VARIABLES; do settings+=("$name=${!name:-}"); done
  BUILD_LOG=$SCRATCH/build.$BASHPID.log
  say started >"$BUILD_LOG.start" || cannot_write "${TMPDIR:-/tmp}"
  NVCC=${NVCC:-} make -r -s -k -j "$OMP_NUM_THREADS" "${settings[@]}" "$@" &>"$BUILD_LOG" 9>&- &
  BUILDER=$!
  say "$BUILDER" >"$SCRATCH/child.$BUILDER"
}

# Waits for it, and fails if anything could not be built.
finish_build() {
  local folder status=0
  wait "$BUILDER" || status=$?
  rm "$SCRATCH/child.$BUILDER"
  if ! sources_are_unchanged; then
    for folder in $FOLDER_VARIABLES; do
      find "${!folder:-no-$folder}" -type f -newer "$BUILD_LOG.start" -delete 2>/dev/null || true
    done
    die "a source file changed during the build; run the command again"
  fi
  ((status != 0)) || return 0
  stop_if_machine_failed "$BUILD_LOG"
  show_errors "$BUILD_LOG"
  return "$status"
}

build() { start_build "$@" && finish_build; }
