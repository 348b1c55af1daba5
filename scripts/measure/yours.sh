# The user's own code in a sweep: PROGRAM, KERNELS, KNOBS and FLAGS. Needs settings.sh.
#
# Each file is a source, named for its backend and what it is: cuda-kernels, cuda-program or
# openmp-program.
# shellcheck disable=SC2034 # plan.sh and mirror.sh use what is set here

declare -A FILE_OF=() KNOBS_OF=() VALUES_OF=()
KNOB_NAMES=''

# add_source SOURCE VARIABLE PATH: the path is made absolute, so that a run can remember it.
add_source() {
  local path=${3/#\~\//$HOME/}
  [[ -f $path && -r $path && $path != *$'\n'* ]] || die "$2: cannot read '$path'"
  [[ -z ${FILE_OF[$1]:-} ]] || die "PROGRAM takes one CUDA and one OpenMP program at most"
  wants_backend "${1%-*}" || die "$2: ${path##*/} needs the backend ${1%-*}, and BACKENDS leaves that out"
  [[ $path == /* ]] || path=$PWD/$path
  FILE_OF[$1]=$path
}

add_program() {
  case $1 in
    *.cu) add_source cuda-program PROGRAM "$1" ;;
    *.cpp | *.cc | *.cxx | *.c) add_source openmp-program PROGRAM "$1" ;;
    *) die "PROGRAM: '$1' is not a .cu, .cpp or .c file. \`make import\` reads a program's output." ;;
  esac
}

# A path may hold spaces, so two are told apart by the ending of the first.
check_program() {
  local two='^(.*\.(cu|cpp|cc|cxx|c))[ ,]+(.+)$' first second
  if [[ ! -f ${PROGRAM/#\~\//$HOME/} && $PROGRAM =~ $two ]]; then
    first=${BASH_REMATCH[1]} second=${BASH_REMATCH[3]}
    add_program "$first"
    add_program "$second"
  else
    add_program "$PROGRAM"
  fi
  first=${FILE_OF[cuda-program]:-} second=${FILE_OF[openmp-program]:-}
  PROGRAM=$first${first:+${second:+ }}$second
  TIMEOUT=$(parse_count TIMEOUT "$TIMEOUT" 1000000)
}

# Sets KNOB_NAMES and VALUES_OF, and puts KNOBS in one form.
check_knobs() {
  local word name=''
  KNOB_NAMES='' VALUES_OF=()
  while IFS= read -r word; do
    if [[ $word == *=* ]]; then
      name=${word%%=*} word=${word#*=}
      [[ $name =~ ^[A-Za-z][A-Za-z0-9_]*$ ]] || die "KNOBS: '$name' is not a name for a -D"
      ! has_word "$name" "BLOCKSIZE NUMTRIALS NUMT PROJECT1 SCENARIO RANGES" ||
        die "KNOBS: the sweep sets $name itself; \`make help\` lists the variable for it"
      has_word "$name" "$KNOB_NAMES" || KNOB_NAMES+=${KNOB_NAMES:+ }$name
    fi
    [[ $name ]] || die "KNOBS: write NAME=value,value, not '$word'"
    [[ $word =~ ^-?[A-Za-z0-9_][A-Za-z0-9_.-]*$ ]] || die "KNOBS: '$word' for $name is not a plain word or number"
    has_word "$word" "${VALUES_OF[$name]:-}" || VALUES_OF[$name]+=${VALUES_OF[$name]:+ }$word
  done < <(words_of "${KNOBS:-}")
  KNOBS=''
  for name in $KNOB_NAMES; do KNOBS+="${KNOBS:+ }$name=${VALUES_OF[$name]// /,}"; done
}

check_yours() {
  local source
  if [[ -z ${PROGRAM:-}${KERNELS:-} ]]; then
    ! has_word KNOBS "${TYPED:-}" || die "KNOBS are for your own code: name it with PROGRAM or KERNELS"
    KNOBS='' FLAGS=''
    return
  fi
  [[ -z ${PROGRAM:-} ]] || check_program
  if [[ ${KERNELS:-} ]]; then
    [[ $KERNELS == *.cu ]] || die "KERNELS is the path of a .cu file of your own, not '$KERNELS'; a sweep times all of ours"
    add_source cuda-kernels KERNELS "$KERNELS"
    KERNELS=${FILE_OF[cuda-kernels]}
  fi
  # nvcc hands its options to a shell, so no quoting of ours would keep other characters harmless.
  [[ ${FLAGS:-} =~ ^[-A-Za-z0-9_=+,./:\ ]*$ ]] || die "FLAGS takes plain words such as -O3 or -DN=4, not '$FLAGS'"
  check_knobs
  for source in "${!FILE_OF[@]}"; do KNOBS_OF[$source]=$KNOB_NAMES; done
  if is_project1_alone; then BACKENDS=openmp; fi
}

has_source() { [[ ${FILE_OF[$1]:-} ]]; }
has_cuda_source() { has_source cuda-program || has_source cuda-kernels; }

# Then nothing of ours is timed, so any number of trials will do.
is_project1_alone() { has_source openmp-program && ! has_cuda_source; }

# The files that a submitted job must find unchanged.
your_files() { ((${#FILE_OF[@]} == 0)) || printf '%s\n' "${FILE_OF[@]}" | sort; }

# kernel_name SOURCE: a program's rows go under its file's stem.
kernel_name() {
  local stem=${FILE_OF[$1]##*/}
  stem=${stem%.*} stem=${stem//[^A-Za-z0-9._-]/_}
  say "${stem/#[.-]/_}"
}

# settings_of SOURCE: every setting of its knobs, as in UNROLL=2,LAYOUT=rows, or a dash for none.
settings_of() {
  local name value setting settings=- longer
  for name in ${KNOBS_OF[$1]}; do
    longer=''
    for setting in $settings; do
      for value in ${VALUES_OF[$name]}; do longer+=" $setting,$name=$value"; done
    done
    settings=$longer
  done
  say "${settings// -,/ }"
}
