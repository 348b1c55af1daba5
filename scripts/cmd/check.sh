#!/usr/bin/env bash
# `make check`: whether each program is right, and if not, its mistake. src/check does the judging.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh
source scripts/lib/sweep_settings.sh
source scripts/lib/user_code.sh
source scripts/lib/check.sh

# What a confined compiler needs besides the system: its own folders, this project's, and those in FLAGS.
folders_of_tools() {
  local tool word
  for tool in "$CXX" ${CHECK_NVCC:+"$NVCC"}; do
    tool=$(command -v "$tool") && say "${tool%/*}" && tool=$(readlink -f "$tool")
    printf '%s\n' "${tool%/*/*}"/{bin,lib,lib64,libexec,include,nvvm,targets,compute-sanitizer,*-linux-*}
  done
  for word in ${FLAGS:-}; do [[ $word != -[IL]/* ]] || say "${word#-?}"; done
  tr : '\n' <<<"${LD_LIBRARY_PATH:-}:${CPATH:-}:${LIBRARY_PATH:-}" | grep ^/ || true
  readlink -f src "$LIBRARY_DIR" "$MODULES_DIR" "$HOST_DIR"
}

# Has bubblewrap start each program's judge with no network, and with only the system and the tools to read.
confine() {
  local name path words
  words=(bwrap --unshare-all --cap-drop ALL --die-with-parent --new-session --proc /proc --dev /dev)
  for path in /{usr,bin,sbin,lib,lib64,opt,etc/alternatives,etc/ld.so.cache}; do words+=(--ro-bind-try "$path" "$path"); done
  for path in "$1" "${HOME:-/}"; do [[ $path != /@(usr|opt)/* ]] || words+=(--tmpfs "$path" --remount-ro "$path"); done
  while IFS= read -r path; do
    [[ $path != /@(usr|opt|bin|lib|lib64)?(/*) || $path == "${HOME:-/}"/* ]] || continue
    [[ ${HOME:-}/ == "${path%/}"/* || $1/ == "${path%/}"/* ]] || words+=(--ro-bind-try "$path" "$path")
  done < <(folders_of_tools)
  [[ ${CHECK_ON:-} != gpu ]] || for path in /dev/nvidia* /sys; do words+=(--dev-bind-try "$path" "$path"); done
  words+=(--chdir "$(pwd -P)" --setenv PATH "$PATH:/usr/bin:/bin")
  for name in $(compgen -e); do
    [[ $name == @(CHECK_*|PATH|LC_ALL|LD_LIBRARY_PATH|CPATH|LIBRARY_PATH|CUDA_VISIBLE_DEVICES) ]] || words=(-u "$name" "${words[@]}")
  done
  env "${words[@]}" true 2>"$SCRATCH/refusal" ||
    die "a folder's programs are run confined, and this machine cannot do that: $(tail -n 1 "$SCRATCH/refusal")"$'\n'"\`make setup check\`" \
      "installs bubblewrap, which needs user namespaces. TRUSTED=1 runs the programs with all of your rights instead."
  tell_checker CONFINE env "${words[@]}"
}

[[ ${PROGRAM:-} ]] || die "name a program or a folder of them, as in \`make check PROGRAM=~/cs475/proj05.cu\`"
named=${SCENARIO:+named}
for variable in RANGES CORRELATIONS; do
  [[ $named || -z ${!variable:-} ]] || die "$variable changes one scenario's inputs, so name it with SCENARIO"
done
KNOBS='' AXES='' SOURCES='' class=''
name_run
use_defaults check
check_backends
check_flags
check_study
TIMEOUT=$(parse_count TIMEOUT "$TIMEOUT" 1000000)
if [[ -d ${PROGRAM/#\~\//$HOME/} ]]; then
  class=$(readlink -f -- "${PROGRAM/#\~\//$HOME/}")
  PROGRAMS=("$class")
  cuda=$(find "$class" -iname '*.cu' -print -quit 2>/dev/null) || true
  [[ $cuda$(find "$class" -iname '*.c*' -print -quit 2>/dev/null) ]] || die "PROGRAM: there is no .cu, .cpp or .c file in '$class'"
else
  BACKENDS='' check_program
  list_sweep_programs
  cuda=${USER_FILE[CUDA_PROGRAM]:-$(find "${PROGRAMS[0]%/*}/" -maxdepth 1 -iname '*.cu' -print -quit)} # it may be a part
fi

configure_host_build
has_word -fopenmp "$HOST_FLAGS" || die "$CXX has no OpenMP. Set CXX to a g++."
prepare_checker ${cuda:+cuda}
use_shipped_scenarios
[[ -z $named ]] || use_named_scenario
tell_checker SETTINGS "$(for variable in "${!CHECK_@}"; do say "${!variable}"; done | digest)"
if ! is_on TRUSTED && [[ $class ]]; then confine "$class"; fi
case ${CHECK_ON:-} in
  gpu) say "CUDA runs on GPU ${GPU[index]}, ${GPU[name]}, with $TOOLKIT${CHECK_MEMCHECK:+ and its memory checker}." ;;
  cpu) say "Any CUDA runs on the CPU here, through a stand-in. That checks the answer and not the speed." ;;
esac
[[ -z $cuda || ${CHECK_NVCC:-} ]] || say "Note: there is no nvcc, so of what it alone refuses, only a missing __device__ is looked for."
[[ ${CHECK_SANITIZER:-} ]] || say "Note: $CXX has no AddressSanitizer, so a stray access to host memory may go unseen."

create_run
lock_run .check.lock 1
checker mark "$RUN_DIR" "${PROGRAMS[@]}"
