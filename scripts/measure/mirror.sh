# Makes the user's sources ready to build. Needs yours.sh, and build.sh with its folders named.
#
# A header beside a source beats any -I. So each is built from a mirror of its folder: links to all
# that is there, but with our stand-ins in place of the CUDA samples' helpers. The folder itself is
# never written to.

# mirror SOURCE: prints the source's path in its mirror.
mirror() {
  local file=${FILE_OF[$1]} folder=$SCRATCH/mirror-$1 name
  mkdir "$folder"
  find "${file%/*}/" -mindepth 1 -maxdepth 1 -exec ln -s -t "$folder" {} +
  ln -sf "$PWD"/src/program/stand-ins/* "$folder"
  # Under names that nvcc's shell cannot misread. The second is for #include "../common.h".
  name=$(kernel_name "$1").${file##*.}
  ln -sf "$file" "$folder/$name"
  ln -s "${file%/*}/" "$folder-original"
  say "$folder/$name"
}

# With one program of each kind, FLAGS is written for nvcc, and g++ gets those that it knows too.
openmp_flags() {
  local word
  for word in ${FLAGS:-}; do
    if ! has_cuda_source || "$CXX" "$word" -fsyntax-only -x c++ - &>/dev/null <<<''; then printf '%s ' "$word"; fi
  done
}

flags_for() {
  local flags="-I$SCRATCH/mirror-$1 -I$SCRATCH/mirror-$1-original"
  [[ $PROJECT1 == 0 || $1 == cuda-kernels ]] || flags+=" -DPROJECT1"
  case $1:${FILE_OF[$1]} in
    cuda-*) say "$flags ${FLAGS:-}" ;;
    openmp-*.c) say "$flags -x c -std=gnu11 $(openmp_flags)" ;;
    openmp-*) say "$flags $(openmp_flags)" ;;
  esac
}

# preprocessed SOURCE MIRRORED_FILE FLAGS OPTION...
# shellcheck disable=SC2086 # lists of flags
preprocessed() {
  case $1 in
    openmp-program) "$CXX" -fopenmp $3 "${@:4}" -E "$2" ;;
    cuda-program) "$NVCC" -ccbin "$CXX" $ARCH_FLAGS $3 "${@:4}" -E "$2" ;;
    cuda-kernels) "$NVCC" -ccbin "$CXX" $ARCH_FLAGS -std=c++11 -DLIBRARY_IS_LINKED -I. $3 "${@:4}" -E "$2" ;;
  esac 2>"$SCRATCH/preprocessor.$BASHPID.log" || {
    show_errors "$SCRATCH/preprocessor.$BASHPID.log"
    die "${FILE_OF[$1]##*/} does not compile"
  }
}

# The program as the compiler sees it, once as it is and once for each value of each -D name. The
# sizes are held to two values, which are enough to show that they count.
preprocess_variants() {
  local source=$1 name value usual=() size=BLOCKSIZE
  [[ $source == cuda-* ]] || size=NUMT
  local -A values=([$size]="32 64" [NUMTRIALS]="2048 4096")
  for name in $KNOB_NAMES; do values[$name]=$(widen_to_run && say "${VALUES_OF[$name]}"); done
  for name in "${!values[@]}"; do usual+=("-D$name=${values[$name]%% *}"); done
  for name in "${!values[@]}"; do
    for value in ${values[$name]}; do
      preprocessed "$@" "${usual[@]/#-D$name=*/-D$name=$value}" >"$SCRATCH/$source.$name=$value"
    done
  done
}

# ignores SOURCE NAME: whether all of its values give one program. A single value cannot show that.
ignores() {
  local variants=("$SCRATCH/$1.$2="*)
  ((${#variants[@]} > 1)) && (($(sha256sum "${variants[@]}" | cut -c1-64 | sort -u | wc -l) == 1))
}

# The checksums of the source and of every header but the system's, which the compiler's line marks
# name. The build then watches those files for a change too.
own_text() {
  local path
  sed -n 's/^# [0-9]* "\(.*\)"\( [12]\)\{0,1\}$/\1/p' "$SCRATCH/$1".*=* | sort -u |
    while IFS= read -r path; do [[ ! -f $path ]] || sha256sum -- "$path"; done |
    tee -a "$WATCHED_FILES" | cut -c1-64 | sort -u
}

# prepare_source SOURCE PREFIX: sets the Makefile's PREFIX_SOURCE, PREFIX_FLAGS and PREFIX_DIR, and
# keeps for the source only the knobs that it uses.
prepare_source() {
  local source=$1 file flags name text built_with=$LIBRARY_DIR
  file=$(mirror "$source") flags=$(flags_for "$source")
  preprocess_variants "$source" "$file" "$flags"
  for name in BLOCKSIZE NUMT NUMTRIALS; do
    ! ignores "$source" "$name" ||
      die "${FILE_OF[$source]##*/} ignores or redefines $name, so every cell would be the same program." \
        "Put any #define $name between #ifndef $name and #endif."
  done
  KNOBS_OF["$source"]=''
  for name in $KNOB_NAMES; do ignores "$source" "$name" || KNOBS_OF["$source"]+=" $name"; done

  text=$({ own_text "$source" && say "${FLAGS:-} $KNOB_NAMES"; } | digest)
  YOUR_DIGESTS+="$source $text"$'\n'
  [[ $source == openmp-* ]] || built_with=$CUDA_DIR
  export "$2_SOURCE=$file"
  printf -v "$2_FLAGS" %s "$flags"
  printf -v "$2_DIR" %s "$BUILD_DIR/$source-$(digest <<<"$text $PROJECT1 $built_with")"
}

prepare_yours() {
  local name
  YOUR_DIGESTS=''
  ((${#FILE_OF[@]} > 0)) || return 0
  [[ $SCRATCH =~ ^[-A-Za-z0-9_./]+$ ]] || die "your code is built in TMPDIR, which must be a plain path, not '$TMPDIR'"
  if has_source cuda-kernels; then prepare_source cuda-kernels KERNELS; fi
  if has_source cuda-program; then prepare_source cuda-program CUDA_PROGRAM; fi
  if has_source openmp-program; then prepare_source openmp-program OPENMP_PROGRAM; fi
  for name in $KNOB_NAMES; do
    has_word "$name" "${KNOBS_OF[*]}" ||
      die "KNOBS: every value of $name gives the same program, so your code ignores or redefines it." \
        "(In an #if, a word that is not a macro counts as 0.)"
    [[ ,$(sweep_tool header), != *,$name,* ]] || die "KNOBS: results.csv has a column named $name already"
  done
}

# For machine.txt. An edited file must not resume into the old run.
describe_yours() {
  local kind
  for kind in kernels program; do
    [[ $YOUR_DIGESTS != *-$kind\ * ]] || say "${kind}_source: $(grep -e "-$kind " <<<"$YOUR_DIGESTS" | digest)"
  done
  [[ -z $KNOB_NAMES ]] || say "knobs: $KNOB_NAMES"
  [[ -z ${FLAGS:-} ]] || say "program_flags: $FLAGS"
}
