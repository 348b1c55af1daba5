#!/usr/bin/env bash
# `make check`: whether each program is right, and if not, its mistake. src/check does the judging.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh
source scripts/lib/sweep_settings.sh
source scripts/lib/user_code.sh
source scripts/lib/check.sh

# Names that start with a dot are an editor's, git's or macOS's.
add_folder() {
  local file
  while IFS= read -r -d '' file; do
    add_check "$file" "$1/$file"
  done < <(find "$1/" -mindepth 1 -name '.*' -prune -o -xtype f \
    \( -name '*.cu' -o -name '*.cpp' -o -name '*.cc' -o -name '*.cxx' -o -name '*.c' \) -printf '%P\0' | sort -z)
  ((${#PROGRAMS[@]} > 0)) || die "PROGRAM: there is no .cu, .cpp or .c file in '$1'"
}

[[ ${PROGRAM:-} ]] || die "name a program or a folder of them, as in \`make check PROGRAM=~/cs475/proj05.cu\`"
named=${SCENARIO:+named}
for variable in RANGES CORRELATIONS; do
  [[ $named || -z ${!variable:-} ]] || die "$variable changes one scenario's inputs, so name it with SCENARIO"
done
KNOBS='' AXES='' SOURCES=''
name_run
use_defaults check
check_backends
check_flags
check_study
TIMEOUT=$(parse_count TIMEOUT "$TIMEOUT" 1000000)
if [[ -d ${PROGRAM/#\~\//$HOME/} ]]; then
  add_folder "$(readlink -f -- "${PROGRAM/#\~\//$HOME/}")"
else
  BACKENDS='' check_program
  add_sweep_programs
fi

configure_host_build
has_word -fopenmp "$HOST_FLAGS" || die "$CXX has no OpenMP. Set CXX to a g++."
prepare_checker
prepare_scenarios "$named"
case ${CHECK_ON:-} in
  gpu) say "CUDA runs on GPU ${GPU[index]}, ${GPU[name]}, with $TOOLKIT${CHECK_MEMCHECK:+ and its memory checker}." ;;
  cpu) say "CUDA runs on the CPU here, through a stand-in. That checks the answer and not the speed." ;;
esac
[[ ${CHECK_SANITIZER:-} ]] || say "Note: $CXX has no AddressSanitizer, so a stray access to host memory may go unseen."

create_run
say "Checking ${#PROGRAMS[@]} program(s)"
judge_all
checker report "$RUN_DIR/check.csv" "${FOLDERS[@]}"
