# Builds programs with the Makefile, into folders named after all that goes into them.
# shellcheck disable=SC2034 # make and the callers use what is set here
source scripts/lib/scenario.sh

BUILD_DIR=${BUILD_DIR:-build}
[[ $BUILD_DIR =~ ^[A-Za-z0-9_./][A-Za-z0-9_./-]*$ ]] || die "BUILD_DIR must be a plain path, not '$BUILD_DIR'"

# A toolkit from `make setup` brings a compiler that it is sure to accept. That one cannot link
# from a path with a space in it, which leaves the machine's own.
prefer_bundled_compiler() {
  local bundled
  for bundled in .tools/cuda/bin/*-linux-gnu-g++; do
    if [[ $CXX == g++ && -x $bundled && $PWD != *" "* ]]; then CXX=$PWD/$bundled; fi
  done
}

# No contraction of a * b + c on either side, or a scenario's rounding would differ between them.
# The two -fno flags change no value: they let square roots and branches into vector code.
HOST_FLAGS="-std=c++11 -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math -Werror=return-type"
CUDA_FLAGS="-std=c++11 -fmad=false -Werror cross-execution-space-call"
CUDA_LINK_FLAGS="-Xlinker -s"
CUDA_DIR='' CUDA_LIBRARY_DIR=''

# What the Makefile is told, as NAME=VALUE: its folders and flags.
MAKE_SETTINGS=()

# tell_make NAME VALUE: it is in the environment too, for the programs that use what was built.
tell_make() {
  export "$1=$2"
  MAKE_SETTINGS+=("$1=$2")
}

# watch_files FILE...: a digest of their contents. A build fails if one of them changes before it ends.
watch_files() {
  local sums
  sums=$(sha256sum -- "$@")
  say "$sums" >>"$SCRATCH/watched"
  cut -d ' ' -f 1 <<<"$sums" | digest
}

# Two nodes may share a checkout and a compiler's name, yet not a C library.
compiler_identity() {
  readlink -f "$(command -v "$CXX")"
  "$CXX" --version
  say "$HOSTTYPE"
  getconf GNU_LIBC_VERSION 2>/dev/null || true
}

compiler_name() { "$CXX" --version | sed -n 1p; }

has_openmp() {
  "$CXX" -fopenmp -x c++ - -o "$SCRATCH/openmp" &>/dev/null <<<$'#include <omp.h>\nint main() { return !omp_get_max_threads(); }'
}

# nvcc takes a compiler's path and no more, so a CXX such as "ccache g++" becomes a script.
wrap_compiler_words() {
  local words folder
  read -ra words <<<"$CXX"
  if have "$CXX" || ! have "${words[0]}"; then return; fi
  folder=$BUILD_DIR/compiler-$(digest <<<"$CXX $(command -v "${words[@]}")")
  mkdir -p "$folder" || cannot_write "$BUILD_DIR"
  write_once "$folder/g++" printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${words[@]}")"
  chmod +x "$folder/g++"
  CXX=$(readlink -f "$folder/g++")
}

choose_compiler() {
  CXX=${CXX:-g++}
  prefer_bundled_compiler
  [[ $CXX != *' '* ]] || wrap_compiler_words
}
choose_compiler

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
    [[ $name == OMP_NUM_THREADS && ${!name} == "$(usable_cores)" ]] || say "Note: ignoring $name from the environment, so that timings compare."
    unset "$name"
  done
}

# Sets LIBRARY_DIR, which keys the build of all that needs no scenario.
configure_library_build() {
  local files
  require_compiler
  ignore_environment
  if ! has_word -fopenmp "$HOST_FLAGS" && has_openmp; then
    HOST_FLAGS+=" -fopenmp"
    CUDA_LINK_FLAGS+=" -Xcompiler -fopenmp"
  fi
  OMP_NUM_THREADS=$(usable_cores)
  export OMP_NUM_THREADS

  mapfile -t files < <(library_files)
  LIBRARY_DIGEST=$(watch_files "${files[@]}")
  tell_make HOST_FLAGS "$HOST_FLAGS"
  tell_make LIBRARY_DIR "$BUILD_DIR/library-$({ compiler_identity && say "$LIBRARY_DIGEST $HOST_FLAGS $(<Makefile) $(<scripts/library.mk)"; } | digest)"
}

# Also sets HOST_DIR, and CODE_DIGEST, which identifies a run. A run is tied to the code alone, so it
# can go on under another compiler's build, or after an edit to a rule.
configure_host_build() {
  configure_library_build
  CODE_DIGEST=$(digest <<<"$LIBRARY_DIGEST $(watch_files montecarlo.cu "$SCENARIO_FILE")")
  read_data_files
  tell_make HOST_DIR "$BUILD_DIR/host-$({ print_scenario && say "$LIBRARY_DIR $PROJECT1 $OVERRIDES $PAIRS $DATA_DIGEST"; } | digest)"
  [[ -d $HOST_DIR ]] || mkdir -p "$HOST_DIR" ||
    die "cannot make folders in $BUILD_DIR; set BUILD_DIR to a place that you can write to"
  write_once "$HOST_DIR/scenario.h" print_scenario
  [[ -z $DATA_DIGEST ]] || write_once "$HOST_DIR/measured.h" cat "$SCRATCH/measured.h"
  write_once "$HOST_DIR/config.h" print_config
  ! may_need_tables || build_scenario "$HOST_DIR/tables.h"
}

# The same for the default scenario, whatever the user has chosen.
configure_default_build() {
  SCENARIO='' RANGES='' CORRELATIONS='' PROJECT1=''
  check_study
  configure_host_build
}

# Sets CUDA_LIBRARY_DIR and CUDA_DIR, once toolkit.sh has chosen NVCC and ARCH_FLAGS.
configure_cuda_build() {
  local name
  for name in ARCH_FLAGS CUDA_FLAGS CUDA_LINK_FLAGS; do tell_make "$name" "${!name}"; done
  tell_make CUDA_LIBRARY_DIR "$BUILD_DIR/cuda-library-$({
    "$NVCC" --version
    say "$LIBRARY_DIR $NVCC $ARCH_FLAGS $CUDA_FLAGS $CUDA_LINK_FLAGS"
  } | digest)"
  tell_make CUDA_DIR "$BUILD_DIR/cuda-$(digest <<<"$(<montecarlo.cu) ${HOST_DIR:-} $CUDA_LIBRARY_DIR")"
}

# The first few errors, each once, without the pages of context around them. An assertion about an
# input is its sentence alone. An impossible set of correlations is one for each of its inputs, and those become one.
show_errors() {
  local inputs
  inputs=$(sed -nE '/error\>/s/.*input ([A-Za-z0-9_]+) is one of a set whose correlations.*/\1/p' "$1" | awk '!seen[$0]++' | paste -sd ' ' -)
  if [[ $inputs ]]; then
    say "  the Gaussian copula, which joins inputs, cannot give the correlations among ${inputs// /, } together: weaken them, or give the pairs left out, which count as 0" >&2
    return
  fi
  if grep -qE 'error.*\<empirical[^ ]* (was not declared|is undefined)|undeclared identifier .empirical\>' "$1"; then
    say '  empirical works in RANGES only: give the input any distribution in the header, and add RANGES="name=empirical(file)"' >&2
    return
  fi
  { grep -E 'error\>|fatal|undefined reference|multiple definition|cannot find' "$1" || cat "$1"; } |
    sed -E '/^collect2|errors? detected in the compilation/d; s|^.*/mirror-[a-z0-9_-]*/||' |
    sed -E -e :up -e 's|[a-z_]+/\.\./||; t up' |
    sed -E 's/^.*error: static.assert(ion)? failed.*(: | ")(input [^"]*)"?$/\3/' |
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

# discard_since FILE: what was built from a changed source lies in a folder named after the old one.
discard_since() {
  local setting
  for setting in "${MAKE_SETTINGS[@]}"; do
    [[ ${setting%%=*} != *_DIR ]] || find "${setting#*=}" -type f -newer "$1" -delete 2>/dev/null || true
  done
}

# run_make OPTION FILE...: for those that are missing, in parallel.
run_make() {
  local file missing=() status=0 log=$SCRATCH/build.$BASHPID.log
  for file in "${@:2}"; do [[ -e $file ]] || missing+=("$file"); done
  ((${#missing[@]} > 0)) || return 0
  say started >"$log.start" || cannot_write "${TMPDIR:-/tmp}"
  HOST_COMPILER=$CXX CUDA_COMPILER=${NVCC:-} make -r -s "$1" -j "$OMP_NUM_THREADS" "UNIQUE=$HOSTNAME.$BASHPID" \
    "${MAKE_SETTINGS[@]}" "${missing[@]}" &>"$log" 9>&- || status=$?
  if ! sha256sum --check --status "$SCRATCH/watched" 2>/dev/null; then
    discard_since "$log.start"
    die "a source file changed during the build; run the command again"
  fi
  ((status == 0)) || stop_if_machine_failed "$log"
  return "$status"
}

# build FILE...: builds all that it can, and fails if anything could not be built.
build() {
  run_make --keep-going "$@" && return
  show_errors "$SCRATCH/build.$BASHPID.log"
  return 1
}

# build_ahead FILE...: gives up at the first error, and leaves it to the `build` that needs the file.
build_ahead() { run_make --stop "$@" || true; }
