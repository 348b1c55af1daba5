# Builds programs into folders named after all that goes into them. Needs settings.sh.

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

digest() { sha256sum | cut -c1-12; }
host_sources() { cat params.h src/trial/* src/study/* src/cpu/* scenarios/*_exact.h "$SCENARIO_FILE"; }
cuda_sources() { cat montecarlo.cu helper_cuda.h src/gpu/*; }
source_digest() { { host_sources && cuda_sources; } | digest; }

# Two nodes may share a checkout and a compiler's name, yet not a C library.
compiler_identity() {
  command -v "$CXX"
  "$CXX" --version
  uname -m
  getconf GNU_LIBC_VERSION 2>/dev/null || true
}

compiler_name() { "$CXX" --version | sed -n 1p; }

has_openmp() {
  "$CXX" -fopenmp -x c++ - -o "$SCRATCH/openmp" &>/dev/null <<<$'#include <omp.h>\nint main() { return !omp_get_max_threads(); }'
}

require_openmp() {
  has_word -fopenmp "$HOST_FLAGS" || die "$CXX has no OpenMP. Set CXX to a g++, or use BACKENDS=cuda."
}

print_config() {
  say "#define SCENARIO_NAME \"$SCENARIO_NAME\""
  say "#define SCENARIO_HEADER \"$HOST_DIR/scenario.h\""
  say "#define RANGES $OVERRIDES"
  [[ $PROJECT1 == 0 ]] || say "#define PROJECT1"
}

# A copy, so that no compiler's command line has to carry the user's path.
print_scenario() {
  say "#line 1 \"$SCENARIO_NAME.h\""
  sed $'1s/^\xef\xbb\xbf//' "$SCENARIO_FILE"
}

# Sets HOST_DIR.
configure_host_build() {
  have "$CXX" || die "there is no C++ compiler '$CXX'. Load a module, set CXX, or run \`make setup\`."
  if has_openmp; then
    HOST_FLAGS+=" -fopenmp"
    CUDA_LINK_FLAGS+=" -Xcompiler -fopenmp"
  fi
  OMP_NUM_THREADS=$(usable_cores)
  export OMP_NUM_THREADS

  SOURCE=$(source_digest)
  HOST_DIR=$BUILD_DIR/host-$({
    host_sources && compiler_identity && cat scripts/build.mk
    say "$HOST_FLAGS $SCENARIO_NAME $PROJECT1 $OVERRIDES"
  } | digest)
  mkdir -p "$HOST_DIR"
  write_file "$HOST_DIR/scenario.h" print_scenario
  write_file "$HOST_DIR/config.h" print_config
}

# build_checking_scenario PROGRAM...: for the first build, where an error is most likely the scenario's.
build_checking_scenario() {
  build "$@" || die "the scenario $SCENARIO_NAME cannot be built as asked; docs/scenarios.md shows the form"
}

load_description() {
  DESCRIPTION=$("$HOST_DIR/describe")
  SEED=${SEED:-$(described default_seed)}
  check_platform_calls
}

prepare_host_build() {
  configure_host_build
  build_checking_scenario "$HOST_DIR/describe"
  load_description
}

described() { sed -n "s/^$1: //p" <<<"$DESCRIPTION"; }

check_platform_calls() {
  if sed 's|//.*||' "$SCENARIO_FILE" | grep -E '\<[dlm]?rand(om|48)? *\(' >/dev/null; then
    die "$SCENARIO_NAME.h draws random numbers of its own, which no two kernels would share; make each an INPUT"
  fi
  local names='a?(sin|cos|tan)h?|atan2|exp2?|log(2|10)?|pow|cbrt|hypot|erfc?' calls
  calls=$(sed 's|//.*||' "$SCENARIO_FILE" | grep -oE "(std::|\<)($names)f? *\(" | tr -d '( ' |
    grep -vxE 'sin|cos|tan|exp|log' | sort -u | paste -sd ' ' -) || return 0
  warn "$SCENARIO_NAME.h calls the platform's own maths ($calls), which rounds differently on a GPU," \
    "so a few trials may differ and fail the check. docs/scenarios.md lists the functions to use."
}

# Sets CUDA_DIR, once toolkit.sh has chosen NVCC and ARCH_FLAGS.
prepare_cuda_build() {
  CUDA_DIR=$BUILD_DIR/cuda-$({
    cuda_sources && "$NVCC" --version
    say "$HOST_DIR $NVCC $ARCH_FLAGS $CUDA_FLAGS $CUDA_LINK_FLAGS"
  } | digest)
}

# The first few errors, without the pages of context around them.
show_errors() {
  { grep -E 'error\>|fatal|undefined reference|multiple definition|cannot find|No space' "$1" || cat "$1"; } |
    sed -E 's/.*multiple definition of .(scenario::[^(]*).*/\1 needs PORTABLE in front of it/; /^collect2/d' |
     awk '!seen[$0]++ && ++shown <= 3 { print "  " substr($0, 1, 240) }' >&2
}

# build PROGRAM...: builds all that it can, in parallel.
build() {
  local status=0 log=$SCRATCH/build.$BASHPID.log
  : >"$log.start"
  NVCC=${NVCC:-} make -r -s -k -j "$OMP_NUM_THREADS" -f scripts/build.mk "UNIQUE=$HOSTNAME.$BASHPID" \
    "HOST_DIR=$HOST_DIR" "HOST_FLAGS=$HOST_FLAGS" "CUDA_DIR=$CUDA_DIR" "CUDA_FLAGS=$CUDA_FLAGS" \
    "CUDA_LINK_FLAGS=$CUDA_LINK_FLAGS" "ARCH_FLAGS=$ARCH_FLAGS" "$@" &>"$log" 9>&- || status=$?
  if [[ $(source_digest) != "$SOURCE" ]]; then
    find "$HOST_DIR" ${CUDA_DIR:+"$CUDA_DIR"} -type f -newer "$log.start" -delete 2>/dev/null || true
    die "a source file changed during the build; run the command again"
  fi
  ((status == 0)) || show_errors "$log"
  return "$status"
}
