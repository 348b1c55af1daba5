# What every script starts with. They run from the top of the checkout, on bash 4.2 or later.
set -euo pipefail
shopt -s extglob globstar

export LC_ALL=C # numbers have a decimal point, whatever the user's locale
unset MAKEFLAGS MFLAGS MAKELEVEL GNUTERM TYPST_ROOT
PATH=$PWD/.tools/newer:$PATH:$PWD/.tools/env/bin # what `make setup` installs without root

say() { printf '%s\n' "$*"; }
warn() { printf 'warning: %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# has_word WORD "LIST OF WORDS"
has_word() { [[ " $2 " == *" $1 "* ]]; }

digest() { sha256sum | cut -c 1-12; }

# lines_after START: the rest of each line on stdin that starts so.
lines_after() {
  local line
  while IFS= read -r line || [[ $line ]]; do
    line=${line%$'\r'}
    [[ $line != "$1"* ]] || say "${line#"$1"}"
  done
}

# has_rows FILE: whether it is there, with more than a header.
has_rows() {
  local row
  [[ -f $1 ]] && { read -r _ && { read -r row || true; } && [[ $row ]]; } <"$1"
}

# is_on NAME: whether that variable is 1. Anything but 0, 1 or nothing is a mistake.
is_on() {
  case ${!1:-0} in
    1) return 0 ;;
    0) return 1 ;;
    *) die "$1 must be 0 or 1, not '${!1}'" ;;
  esac
}

# write_file PATH COMMAND...: PATH becomes the command's whole output, or stays as it was.
write_file() {
  local path=$1 partial=${1%/*}/.partial.$HOSTNAME.$BASHPID
  shift
  "$@" >"$partial" && mv -f "$partial" "$path" && return
  rm -f "$partial"
  return 1
}

# Another node may be reading it, and over NFS a file that is replaced goes stale.
write_once() { [[ -f $1 ]] || write_file "$@" || cannot_write "${1%/*}"; }

# cannot_write FOLDER: stops, with the likeliest cause.
cannot_write() {
  [[ ! -e $1 || -w $1 ]] || die "cannot write to $1: it is read-only, or not yours"
  [[ -e $1 || -w $(dirname "$1") ]] || die "cannot make $1: its folder is read-only, or not yours"
  die "cannot write to $1: is the disk full?"
}

# The code that every command shares. An editor's backup file is not part of it.
library_files() { printf '%s\n' params.h helper_cuda.h {src,bench}/**/*.@(h|cuh|cpp|cu|inc) scenarios/*_exact.h; }

# copy_sources FOLDER: all that a sweep needs, with no builds and no runs.
copy_sources() {
  mkdir -p "$1/plots" && cp plots/*.gp "$1/plots" &&
    cp -R Makefile montecarlo.cu params.h helper_cuda.h sweep.sh bench src scenarios scripts "$1"
}

cpu_name() { sed -n '/^model name/{s/[^:]*: //p;q}' /proc/cpuinfo | grep . || uname -m; }

# The cores this process may use: a batch job or a container may own fewer than the machine has.
usable_cores() {
  local cores limit quota=max period=1
  cores=$(unset OMP_NUM_THREADS OMP_THREAD_LIMIT && nproc)
  [[ ! -r /sys/fs/cgroup/cpu.max ]] || read -r quota period </sys/fs/cgroup/cpu.max
  [[ $quota == max ]] || quota=$(((quota + period - 1) / period))
  for limit in "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-}}" "${NSLOTS:-}" "$quota"; do
    if [[ $limit =~ ^[1-9][0-9]*$ ]] && ((limit < cores)); then cores=$limit; fi
  done
  say "$cores"
}

# progress TEXT: one line that rewrites itself on a terminal, a line a call in a log.
progress() {
  if [[ -t 1 ]]; then printf '\r\033[K%s\r' "$*"; else say "$*"; fi
}

end_progress() { [[ ! -t 1 ]] || printf '\r\033[K'; }

SCRATCH=$(mktemp -d "${TMPDIR:-/tmp}/montecarlo.XXXXXX") || die "cannot make a folder in ${TMPDIR:-/tmp}; set TMPDIR to one with room"
[[ $SCRATCH == /* ]] || SCRATCH=$PWD/$SCRATCH
trap 'rm -rf "$SCRATCH"' EXIT

source scripts/lib/run.sh
source scripts/lib/settings.sh
source scripts/lib/variables.sh
trim_variables
