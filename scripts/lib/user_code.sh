# Makes the user's files ready to build. KIND is a key of USER_FILE.
#
# A header beside a file beats any -I. So each is built from a mirror of its folder: links to all that
# is there, but with our stand-ins in place of the CUDA samples' helpers. The folder itself is never
# written to.

# mirror KIND: prints the file's path in its mirror.
mirror() {
  local file=${USER_FILE[$1]} folder=$SCRATCH/mirror-${1,,} stem
  mkdir "$folder"
  find "${file%/*}/" -mindepth 1 -maxdepth 1 -exec ln -s -t "$folder" {} +
  ln -sf "$PWD"/src/timing/program/stand-ins/* "$folder"
  # Under names that nvcc's shell cannot misread. The second is for #include "../common.h".
  stem=${file##*/} stem=${stem%.*} stem=${stem//[^A-Za-z0-9._-]/_} stem=${stem/#[.-]/_}
  ln -sf "$file" "$folder/$stem.${file##*.}"
  ln -s "${file%/*}/" "$folder-original"
  say "$folder/$stem.${file##*.}"
}

# With one program of each kind, FLAGS is written for nvcc, and g++ gets those that it knows too.
openmp_flags() {
  local word
  for word in ${FLAGS:-}; do
    if ! has_cuda_file || "$CXX" "$word" -fsyntax-only -x c++ - &>/dev/null <<<''; then printf '%s ' "$word"; fi
  done
}

flags_for() {
  local flags="-I$SCRATCH/mirror-${1,,} -I$SCRATCH/mirror-${1,,}-original"
  [[ $PROJECT1 == 0 || $1 == KERNELS ]] || flags+=" -DPROJECT1"
  case $1:${USER_FILE[$1]} in
    OPENMP_*.c) say "$flags -x c -std=gnu11 $(openmp_flags)" ;;
    OPENMP_*) say "$flags $(openmp_flags)" ;;
    *) say "$flags ${FLAGS:-}" ;;
  esac
}

# preprocessed KIND MIRRORED_FILE FLAGS OPTION...
# shellcheck disable=SC2086 # lists of flags
preprocessed() {
  case $1 in
    OPENMP_PROGRAM) "$CXX" -fopenmp $3 "${@:4}" -E "$2" ;;
    CUDA_PROGRAM) "$NVCC" -ccbin "$CXX" $ARCH_FLAGS $3 "${@:4}" -E "$2" ;;
    KERNELS) "$NVCC" -ccbin "$CXX" $ARCH_FLAGS -std=c++11 -DLIBRARY_IS_LINKED -I. $3 "${@:4}" -E "$2" ;;
  esac 2>"$SCRATCH/preprocessor.log" || {
    show_errors "$SCRATCH/preprocessor.log"
    die "${USER_FILE[$1]##*/} does not compile"
  }
}

# The program as the compiler sees it, once for each value of each -D name. The sizes are held to two
# values, which are enough to show that they count.
preprocess_variants() {
  local axis axes name value usual=() size=BLOCKSIZE
  [[ $1 != OPENMP_* ]] || size=NUMT
  axes="$size=32,64 NUMTRIALS=2048,4096 $([[ -z $KNOBS ]] || parse_knobs "$(saved_setting KNOBS) $KNOBS")"
  for axis in $axes; do usual+=("-D${axis%%,*}"); done
  for axis in $axes; do
    name=${axis%%=*}
    for value in $(words_of "${axis#*=}"); do
      preprocessed "$@" "${usual[@]/#-D$name=*/-D$name=$value}" >"$SCRATCH/$1.$name=$value"
    done
  done
}

# ignores KIND NAME: whether all of its values give one program. A single value cannot show that.
ignores() {
  local variants=("$SCRATCH/$1.$2="*)
  ((${#variants[@]} > 1)) && (($(sha256sum "${variants[@]}" | cut -c1-64 | sort -u | wc -l) == 1))
}

# The file and every header but the system's, which the compiler's line marks name.
files_read_by() {
  local path
  sed -n 's/^# [0-9]* "\(.*\)"\( [12]\)\{0,1\}$/\1/p' "$SCRATCH/$1".*=* | sort -u |
    while IFS= read -r path; do [[ ! -f $path ]] || say "$path"; done
}

# prepare_user_file KIND: sets KIND_SOURCE, KIND_FLAGS and KIND_DIR for the Makefile, and KIND_KNOBS to
# the knobs that the file uses.
prepare_user_file() {
  local kind=$1 file files flags name knobs='' text built_with=$LIBRARY_DIR
  file=$(mirror "$kind") flags=$(flags_for "$kind")
  preprocess_variants "$kind" "$file" "$flags"
  for name in BLOCKSIZE NUMT NUMTRIALS; do
    ! ignores "$kind" "$name" ||
      die "${USER_FILE[$kind]##*/} ignores or redefines $name, so every cell would be the same program." \
        "Put any #define $name between #ifndef $name and #endif."
  done
  for name in $(knob_names); do ignores "$kind" "$name" || knobs+=" $name"; done

  mapfile -t files < <(files_read_by "$kind")
  text=$(digest <<<"$(watch_files "${files[@]}") ${FLAGS:-} $(knob_names)")
  say "$kind $text" >>"$SCRATCH/${kind#*_}.digests"
  [[ $kind == OPENMP_* ]] || built_with=$CUDA_DIR
  export "${kind}_SOURCE=$file" "${kind}_KNOBS=$knobs"
  tell_make "${kind}_FLAGS" "$flags"
  name=${kind,,}
  tell_make "${kind}_DIR" "$BUILD_DIR/${name/_/-}-$(digest <<<"$text $PROJECT1 $built_with")"
}

prepare_user_code() {
  local kind name
  unset {KERNELS,CUDA_PROGRAM,OPENMP_PROGRAM}_{SOURCE,KNOBS}
  ((${#USER_FILE[@]} > 0)) || return 0
  [[ $SCRATCH =~ ^[-A-Za-z0-9_./]+$ ]] || die "your code is built in TMPDIR, which must be a plain path, not '$TMPDIR'"
  for kind in KERNELS CUDA_PROGRAM OPENMP_PROGRAM; do [[ -z ${USER_FILE[$kind]:-} ]] || prepare_user_file "$kind"; done
  for name in $(knob_names); do
    has_word "$name" "${KERNELS_KNOBS:-} ${CUDA_PROGRAM_KNOBS:-} ${OPENMP_PROGRAM_KNOBS:-}" ||
      die "KNOBS: every value of $name gives the same program, so your code ignores or redefines it." \
        "(In an #if, a word that is not a macro counts as 0.)"
    ! has_word "$name" "$(sweep columns)" || die "KNOBS: results.csv has a column named $name already"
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
