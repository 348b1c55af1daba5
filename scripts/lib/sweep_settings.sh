# Checks a sweep's variables and puts them in one form, with no compiler, so that `make submit` can
# too. The plan itself is made by src/sweep.
# shellcheck disable=SC2034 # user_code.sh and the commands use what is set here

has_axes() { [[ ${AXES:-} && ${PROGRAM:-} ]]; }

# As the user gave it, for the run to remember: it may be mpic++. make says g++ where they gave none.
PROGRAM_CXX=${CXX:-g++}

# The user's files, by the prefix that the Makefile has for each: KERNELS, CUDA_PROGRAM or OPENMP_PROGRAM.
declare -A USER_FILE=()
MORE_SOURCES=()

# path_of VARIABLE PATH: prints it from /, so that a run can remember it.
path_of() {
  local path=${2/#\~\//$HOME/}
  [[ $1 == KERNELS || $path == *.@(cu|cpp|cc|cxx|c) ]] ||
    die "$1: '$2' is not a .cu, .cpp or .c file. \`make import\` reads a program's output."
  [[ $1 != SOURCES || -f $path || ! -f ${PROGRAM%/*}/$path ]] || path=${PROGRAM%/*}/$path
  [[ -f $path && -r $path && $path != *$'\n'* ]] || die "$1: cannot read '$path'"
  if [[ $path == /* ]]; then say "$path"; else say "$PWD/$path"; fi
}

# paths_in VARIABLE: a line for each. A path may hold spaces, so each is known by its ending.
paths_in() {
  local rest=${!1:-} last='^(.*\.(cu|cpp|cc|cxx|c))[ ,]+(.+)$' paths=() path
  while [[ ! -f ${rest/#\~\//$HOME/} && $rest =~ $last ]]; do
    paths=("${BASH_REMATCH[3]}" ${paths[@]+"${paths[@]}"}) rest=${BASH_REMATCH[1]}
  done
  for path in ${rest:+"$rest"} ${paths[@]+"${paths[@]}"}; do path_of "$1" "$path"; done
}

# add_file KIND VARIABLE PATH
add_file() {
  [[ -z ${USER_FILE[$1]:-} ]] || die "PROGRAM takes one CUDA and one OpenMP program at most"
  wants_backend "$(backend_of "$1")" || die "$2: ${3##*/} needs the backend $(backend_of "$1"), and BACKENDS leaves that out"
  USER_FILE[$1]=$3
}

# With AXES the program may have SOURCES, and nvcc builds it if any of its files needs that.
check_program() {
  local paths path kind
  paths_in PROGRAM >"$SCRATCH/paths"
  mapfile -t paths <"$SCRATCH/paths"
  PROGRAM=${paths[*]}
  ((${#paths[@]} == 1)) || ! has_axes || die "with AXES, PROGRAM is one file; the others go in SOURCES"
  paths_in SOURCES >"$SCRATCH/paths"
  mapfile -t MORE_SOURCES <"$SCRATCH/paths"
  SOURCES=${MORE_SOURCES[*]:-}
  for path in "${paths[@]}"; do
    if [[ $path == *.cu || "$SOURCES " == *".cu "* ]]; then kind=CUDA_PROGRAM; else kind=OPENMP_PROGRAM; fi
    add_file "$kind" PROGRAM "$path"
  done
}

knob_names() { names_of_axes "$KNOBS"; }

# nvcc hands its options to a shell, so no quoting of ours would keep other characters harmless.
check_flags() {
  [[ ${FLAGS:-} =~ ^[-A-Za-z0-9_=+,./:\ ]*$ ]] || die "FLAGS takes plain words such as -O3 or -DN=4, not '$FLAGS'"
}

# check_flags_leave "NAME..."
check_flags_leave() {
  local name
  for name in $1; do
    [[ ! " ${FLAGS:-} " =~ \ (-[DU]\ *|--(un)?define-macro[=\ ])${name}[=\ ] ]] ||
      die "FLAGS sets $name, so no cell would be built with the sweep's own value: take it out"
  done
}

check_user_code() {
  local name
  if [[ -z ${PROGRAM:-}${KERNELS:-} ]]; then
    ! has_word KNOBS "${TYPED:-}" || die "KNOBS are for your own code: name it with PROGRAM or KERNELS"
    KNOBS='' FLAGS='' MEASURE='' WHERE='' SEARCH=''
    return
  fi
  [[ -z ${PROGRAM:-} ]] || check_program
  if [[ ${KERNELS:-} ]]; then
    [[ $KERNELS == *.cu ]] || die "KERNELS is the path of a .cu file of your own, not '$KERNELS'; a sweep times all of ours"
    KERNELS=$(path_of KERNELS "$KERNELS")
    add_file KERNELS KERNELS "$KERNELS"
  fi
  check_flags
  TIMEOUT=$(parse_count TIMEOUT "$TIMEOUT" 1000000)
  SEARCH=${SEARCH:+$(parse_count SEARCH "$SEARCH" 10000)}
  [[ ${DECIMAL:-.} == [.,] ]] || die "DECIMAL must be . or ,"
  for name in ARGS LAUNCHER WHERE EXPECT MEASURE; do
    [[ ${!name:-} != *$'\n'* ]] || die "$name must be on one line"
  done
}

has_cuda_file() { [[ ${USER_FILE[CUDA_PROGRAM]:-}${USER_FILE[KERNELS]:-} ]]; }
uses_opencl() { has_word -lOpenCL "${FLAGS:-}"; }

user_files() { ((${#USER_FILE[@]} == 0)) || printf '%s\n' "${USER_FILE[@]}" ${MORE_SOURCES[@]+"${MORE_SOURCES[@]}"} | sort; }

# Without a compiler it is not known which of the headers beside them they include, so all count.
user_files_and_headers() {
  local file
  user_files | while IFS= read -r file; do
    say "$file"
    find "${file%/*}/" -maxdepth 1 -xtype f -readable ! -name '.*' \( -name '*.h' -o -name '*.hpp' -o -name '*.cuh' -o -name '*.cl' \) | sort
  done
}

# local.mk and the environment may hold the variables of the other kind of sweep.
check_axes_settings() {
  KERNELS='' KNOBS='' BACKENDS='' ENERGY=0 PROJECT1=0
  check_backends
  check_user_code
  AXES=$(parse_axes AXES "$AXES")
  check_flags_leave "$(names_of_axes "$AXES")"
  check_seed
  [[ ${BEST:-max} == @(max|min) ]] || die "BEST must be max or min, not '$BEST'"
  [[ $PROGRAM_CXX != g++ ]] || PROGRAM_CXX=$(saved_setting CXX)
  CXX=$PROGRAM_CXX
  if ! has_cuda_file && ! uses_opencl; then GRES=${GRES:-none}; fi
}

check_study_settings() {
  local name
  [[ ${GOALS:-} == *estimate* ]] || ! has_word AXES "${TYPED:-}" || die "AXES are those of your own program: name it with PROGRAM"
  AXES='' SOURCES='' ARGS='' LAUNCHER='' EXPECT='' SPEEDUP=''
  check_backends
  is_on ENERGY || ENERGY=0
  check_user_code
  KNOBS=$(parse_axes KNOBS "${KNOBS:-}")
  for name in $(knob_names); do
    ! has_word "$name" "BLOCKSIZE NUMTRIALS NUMT PROJECT1 SCENARIO RANGES" ||
      die "KNOBS: the sweep sets $name itself; \`make help-all\` lists the variable for it"
  done
  check_flags_leave "BLOCKSIZE NUMT NUMTRIALS $(knob_names)"
  BLOCKSIZES=$(parse_counts BLOCKSIZES "$BLOCKSIZES" 1024)
  THREADS=${THREADS:+$(parse_counts THREADS "$THREADS" 4096)}
  # With an OpenMP program alone nothing of ours is timed, so any number of trials will do.
  if [[ ${USER_FILE[OPENMP_PROGRAM]:-} ]] && ! has_cuda_file; then
    BACKENDS=openmp
    NUMTRIALS=$(parse_counts NUMTRIALS "$NUMTRIALS" "$MAX_TRIALS")
  else
    NUMTRIALS=$(parse_trial_counts "$NUMTRIALS")
  fi
  check_study
}

# Takes the sweep's variables from the user, then from the run, then from the defaults. THREADS stays
# empty unless given: its default depends on the machine that does the work.
load_sweep_settings() {
  recall_settings sweep
  NAMED_PROJECT1=${PROJECT1:-}
  use_defaults sweep
  if has_axes; then check_axes_settings; else check_study_settings; fi
}
