# Makes the user's files ready to build. KIND is a key of USER_FILE.
#
# A header beside a file beats any -I. So each is built from a mirror of its folder: links to all that
# is there, but with our stand-ins in place of the CUDA samples' helpers. The folder itself is never
# written to.

# sweep STEP: src/sweep/main.cpp. Until the run is made, it is given an empty folder for one.
sweep() { RUN_DIR=${RUN_DIR:-$SCRATCH} GPU_NUMBER=${GPU[index]:-} "$LIBRARY_DIR/sweep" "$@" 9>&-; }

kinds_of_code() { for kind in KERNELS CUDA_PROGRAM OPENMP_PROGRAM; do [[ -z ${USER_FILE[$kind]:-} ]] || say "$kind"; done; }

require_plain_scratch() {
  [[ $SCRATCH =~ ^/[-A-Za-z0-9_./]+$ ]] || die "your code is built in TMPDIR, which must be a plain path from /, not '$TMPDIR'"
}

# mirror FILE FOLDER: prints the file's path in that new folder.
mirror() {
  local stem
  mkdir "$2"
  find "${1%/*}/" -mindepth 1 -maxdepth 1 -exec ln -s -t "$2" {} +
  ln -sf "$PWD"/src/program/stand-ins/* "$2"
  # Under names that nvcc's shell cannot misread. The second is for #include "../common.h".
  stem=${1##*/} stem=${stem%.*} stem=${stem//[^A-Za-z0-9._-]/_} stem=${stem/#[.-]/_}
  ln -sf "$1" "$2/$stem.${1##*.}"
  ln -s "${1%/*}/" "$2-original"
  say "$2/$stem.${1##*.}"
}

# With one program of each kind, FLAGS is written for nvcc, and g++ gets those that it knows too.
openmp_flags() {
  local word
  for word in ${FLAGS:-}; do
    if ! has_cuda_file || "$CXX" "$word" -fsyntax-only -x c++ - &>/dev/null <<<''; then printf '%s ' "$word"; fi
  done
}

# flags_for KIND SOURCES
flags_for() {
  local file
  for file in $2; do printf -- '-I%s ' "${file%/*}"{,-original}; done
  [[ $PROJECT1 == 0 || $1 == KERNELS ]] || printf %s '-DPROJECT1 '
  [[ $1 != CUDA_PROGRAM ]] || printf %s '-Xfatbin -compress=false ' # so that src/program/slowness.cpp can read its PTX
  # Only relocatable device code, which FLAGS may ask for, needs that step.
  [[ $1 != CUDA_PROGRAM || ${FLAGS:-} ]] || printf %s '--no-device-link '
  if has_word -fopenmp "$HOST_FLAGS"; then
    case $1 in
      OPENMP_PROGRAM) printf %s '-fopenmp ' ;;
      CUDA_PROGRAM) if has_axes; then printf %s '-Xcompiler -fopenmp '; else printf %s '-lgomp '; fi ;;
    esac
  fi
  if [[ $1 == OPENMP_* ]]; then openmp_flags; else say "${FLAGS:-}"; fi
}

# Files that are all .c are built as C, unless the first is valid only as the C++ that g++ takes it for.
# shellcheck disable=SC2086,SC2206 # lists of flags
choose_language() {
  local axis as_c="-x c -std=gnu11" first=${OPENMP_PROGRAM_SOURCES%% *} try=("$CXX" -fsyntax-only $OPENMP_PROGRAM_FLAGS)
  [[ "$OPENMP_PROGRAM_SOURCES " != *.@(cpp|cc|cxx)" "* ]] || return 0
  for axis in ${AXES:-NUMT=${THREADS%% *} NUMTRIALS=${NUMTRIALS%% *} $KNOBS}; do try+=("-D${axis%%,*}"); done
  if "${try[@]}" $as_c "$first" || ! "${try[@]}" "$first"; then tell_make LANGUAGE_FLAGS "$as_c"; fi &>/dev/null
}

# Mirrors the user's files, and has the sweep check that its variables fit each other. `make submit`
# does this too, so that a mistake in WHERE or ARGS does not wait in the queue.
check_with_sweep() {
  local kind file sources part=0
  unset {KERNELS,CUDA_PROGRAM,OPENMP_PROGRAM}_{SOURCES,KNOBS} LANGUAGE_FLAGS
  # shellcheck disable=SC2046 # a list of names
  export $(variables_for sweep | cut -d '|' -f 1) WHERE SEARCH MEASURE FLAGS CUDA_DIR CUDA_LIBRARY_DIR
  tell_make SCRATCH "$SCRATCH"
  [[ -z $(kinds_of_code) ]] || require_plain_scratch
  for kind in $(kinds_of_code); do
    sources=''
    for file in "${USER_FILE[$kind]}" ${MORE_SOURCES[@]+"${MORE_SOURCES[@]}"}; do
      sources+=${sources:+ }$(mirror "$file" "$SCRATCH/mirror-part_$part")
      part=$((part + 1))
    done
    tell_make "${kind}_SOURCES" "$sources"
    tell_make "${kind}_FLAGS" "$(flags_for "$kind" "$sources")"
    tell_make "${kind}_DIR" "$SCRATCH/probes-$kind"
    export "${kind}_KNOBS=$(knob_names)"
  done
  build "$LIBRARY_DIR/sweep" || die "$CXX could not build a small C++11 program"
  if [[ $(fact axes) ]]; then (lock_run .lock 1 && sweep reopen); fi
  sweep check
}

# Where a build that depends on the user's files goes is not known until they have been probed. Then
# KIND_DIR is that folder, and KIND_KNOBS are the knobs that the code uses.
probe_user_code() {
  local kind name probes sources files built_with
  [[ $(kinds_of_code) ]] || return 0
  [[ -z ${USER_FILE[OPENMP_PROGRAM]:-} ]] || choose_language
  probes=$(sweep probes)
  while [[ $probes ]]; do
    # shellcheck disable=SC2086 # plain paths
    build $probes || die "your code could not be preprocessed"
    probes=$(sweep probes)
  done
  sweep examine

  for kind in $(kinds_of_code); do
    name=${kind}_SOURCES && read -ra sources <<<"${!name}"
    mapfile -t files < <(grep . "$SCRATCH/probes-$kind/files")
    export "${kind}_KNOBS=$(<"$SCRATCH/probes-$kind/knobs")"
    name=${kind,,} built_with="$LIBRARY_DIR ${LANGUAGE_FLAGS:-}"
    [[ $kind == OPENMP_* ]] || built_with="$CUDA_DIR ${AXES:+axes}"
    tell_make "${kind}_DIR" "$BUILD_DIR/${name/_/-}-$(digest <<<"$(watch_files "${sources[@]}" ${files[@]+"${files[@]}"}) ${FLAGS:-} $PROJECT1 $built_with")"
    say "$(watch_files "${sources[@]}") ${FLAGS:-}" >>"$SCRATCH/${kind#*_}.digests"
  done
  for name in $(knob_names); do
    has_word "$name" "${KERNELS_KNOBS:-} ${CUDA_PROGRAM_KNOBS:-} ${OPENMP_PROGRAM_KNOBS:-}" ||
      die "KNOBS: every value of $name gives the same program, so your code ignores or redefines it." \
        "(In an #if, a word that is not a macro counts as 0.)"
  done
}

# For machine.txt. An edited file must not resume into the old run.
describe_user_code() {
  local kind
  for kind in KERNELS PROGRAM; do
    [[ ! -f $SCRATCH/$kind.digests ]] || say "${kind,,}_source: $(digest <"$SCRATCH/$kind.digests")"
  done
  [[ -z $KNOBS ]] || say "knobs: $(knob_names)"
  [[ -z ${FLAGS:-} ]] || say "program_flags: $FLAGS"
}
