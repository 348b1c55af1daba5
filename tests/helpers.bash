# shellcheck disable=SC2154 # bats sets status and output
# Each test gets a copy of the project, in a path with a space. All share one build folder, and see
# only the GPUs that they ask for.

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
SHARED=${TESTS_SHARED:-$BATS_SUITE_TMPDIR}
REAL_GPUS=${CUDA_VISIBLE_DEVICES:-}

every_variable() { grep -oE '^[A-Z][A-Z0-9_]* *\|' "$ROOT/scripts/lib/variables.txt" | tr -d ' |'; }

copy_project() {
  local name
  for name in $(every_variable) TYPED GOALS; do
    [[ $name == CXX ]] || unset "$name"
  done
  export BUILD_DIR=$SHARED/build FAKE_LOG=$BATS_TEST_TMPDIR/log
  mkdir -p "$BATS_TEST_TMPDIR/my project/plots"
  cd "$BATS_TEST_TMPDIR/my project" || return
  cp -p "$ROOT"/plots/*.gp plots
  cp -pR "$ROOT"/{Makefile,montecarlo.cu,params.h,helper_cuda.h,sweep.sh,bench,docs,examples,report,scenarios,scripts,src} .
  ln -s "$ROOT/tests" .
}

# For a test that counts or deletes what is built. It starts with what the others have built so far.
own_build() {
  mkdir "$BATS_TEST_TMPDIR/build"
  cp -pR "$BUILD_DIR"/library-* "$BATS_TEST_TMPDIR/build" 2>/dev/null || true
  BUILD_DIR=$BATS_TEST_TMPDIR/build
}

# make_once NAME COMMAND...: the first test to ask runs it, with a new folder added, which becomes $SHARED/NAME.
make_once() {
  local folder
  [[ ! -d $SHARED/$1 ]] || return 0
  folder=$(mktemp -d "$SHARED/partial.XXXXXX")
  "${@:2}" "$folder"
  mv -T "$folder" "$SHARED/$1" 2>/dev/null || [[ -d $SHARED/$1 ]]
}

build_driver() { "${CXX:-g++}" -std=c++11 -shared -fPIC tests/doubles/libcuda.cpp -o "$1/libcuda.so.1"; }
install_toolkit() { install -D -t "$1/bin" tests/doubles/{nvcc,gpu-program}; }

hide_gpus() {
  make_once driver build_driver
  unset CUDA_VISIBLE_DEVICES
  export LD_LIBRARY_PATH=$SHARED/driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

setup() {
  copy_project
  hide_gpus
}

# Links to every command on PATH, but for those that tests take away.
link_commands() {
  local folder folders
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do ln -s "$folder"/* "$1" 2>/dev/null || true; done
  for folder in "${REMOVABLE[@]}"; do rm -f "${1:?}/$folder"; done
}

REMOVABLE=(apt-get awk conda flock g++ gawk gcc git gnuplot mamba mawk micromamba nvcc qsub sbatch squeue typst)
OWN_COMMANDS=$BATS_TEST_TMPDIR/bin

use_own_commands() {
  local name path
  [[ ! -d $OWN_COMMANDS ]] || return 0
  mkdir "$OWN_COMMANDS"
  make_once commands link_commands
  for name in "${REMOVABLE[@]}"; do
    path=$(command -v "$name") || continue
    if [[ $name == nvcc ]]; then # it finds its headers from the path it is called by, so a link will not do
      printf '#!/bin/sh\nexec "%s" "$@"\n' "$(readlink -f "$path")" >"$OWN_COMMANDS/nvcc" && chmod +x "$OWN_COMMANDS/nvcc"
    else
      ln -s "$path" "$OWN_COMMANDS"
    fi
  done
  PATH=$OWN_COMMANDS:$SHARED/commands
}

# without COMMAND...: takes those commands off PATH.
without() {
  local name
  use_own_commands
  for name; do
    rm -f "${OWN_COMMANDS:?}/$name"
    [[ ! -e $SHARED/commands/$name ]] || { echo "add $name to REMOVABLE" && return 1; }
  done
  hash -r
}

# stand_in COMMAND: puts the script on stdin in that command's place.
stand_in() {
  local script
  script=$(cat)
  use_own_commands
  rm -f "${OWN_COMMANDS:?}/$1"
  printf '#!/usr/bin/env bash\n%s\n' "$script" >"$OWN_COMMANDS/$1"
  chmod +x "$OWN_COMMANDS/$1"
  hash -r
}

fake_toolkits() {
  local version
  without nvcc
  export TOOLKIT_FOLDERS=''
  for version; do
    make_once "cuda-$version" install_toolkit
    TOOLKIT_FOLDERS+=" $SHARED/cuda-$version"
  done
}

# fake_gpus "7.0 NAME"...: cards, their tools and CUDA 11.7.
fake_gpus() {
  FAKE_GPUS=$(printf '%s\n' "$@")
  export FAKE_GPUS
  stand_in nvidia-smi <tests/doubles/nvidia-smi
  fake_toolkits 11.7
}

needs() {
  local name
  for name; do command -v "$name" >/dev/null || skip "no $name"; done
}

# For a test of a real GPU, after the usual setup.
needs_gpu() {
  [[ ${TESTS_HAVE_GPU:-} ]] || skip "no GPU"
  LD_LIBRARY_PATH=${LD_LIBRARY_PATH#"$SHARED/driver"} LD_LIBRARY_PATH=${LD_LIBRARY_PATH#:}
  [[ -z $REAL_GPUS ]] || export CUDA_VISIBLE_DEVICES=$REAL_GPUS
  # By one path in every test, so that they share their builds.
  if command -v nvcc >/dev/null; then NVCC=$(command -v nvcc) && export NVCC; fi
  without gnuplot
  exec 8>"$SHARED/gpu.lock" && flock 8 # two tests on one card would disturb each other
}

succeeds() {
  run "$@"
  ((status == 0))
}

says() { [[ $output == *"$1"* ]] || { echo "missing: $1" && false; }; }
never_says() { [[ $output != *"$1"* ]] || { echo "unwanted: $1" && false; }; }

# refuses MESSAGE COMMAND...
refuses() {
  run "${@:2}"
  ((status != 0)) || { echo "accepted: ${*:2}" && false; }
  says "$1"
}

# with_names FILE PROGRAM: runs that awk program on the rows, with each column's number in a variable
# of its name. megatrials_per_second is `rate`.
with_names() {
  local names name number=0 numbers=()
  IFS=, read -ra names <"$1"
  for name in "${names[@]}"; do
    number=$((number + 1))
    [[ ! $name =~ ^[A-Za-z_]+$ ]] || numbers+=(-v "${name/#megatrials_per_second/rate}=$number")
  done
  tail -n +2 "$1" | awk -F , -v OFS=, -v CONVFMT=%.4f "${numbers[@]}" "$2"
}

# columns FILE NAME,NAME [CONDITION]: those columns of every row, or of those that meet it, a line each.
columns() {
  tail -n +2 "$1" | HEADER=$(head -n 1 "$1") WANTED=$2 CONDITION=${3:-} awk -F , '
    function place(name) {
      if (!(name in at)) { print "no column " name; exit 1 }
      return at[name]
    }
    BEGIN {
      for (i = split(ENVIRON["HEADER"], names, ","); i > 0; i--) at[names[i]] = i
      count = split(ENVIRON["WANTED"], wanted, ",")
      has_condition = split(ENVIRON["CONDITION"], condition, "=")
    }
    !has_condition || $place(condition[1]) == condition[2] {
      for (i = 1; i <= count; i++) printf "%s%s", $place(wanted[i]), (i < count ? "," : "\n")
    }'
}

# The same on one line, and with each once. CONDITION is NAME=VALUE.
fields() { columns "$@" | paste -sd ' ' -; }
distinct() { columns "$@" | sort -u | paste -sd ' ' -; }
row_count() { sed 1d "$1" | grep -c .; }
same() { [[ $1 == "$2" ]] || { printf 'got:    %s\nwanted: %s\n' "$1" "$2" && false; }; }

# eventually COMMAND...: waits up to two minutes for it to succeed.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@" &>/dev/null; do
    ((SECONDS < deadline)) || { echo "never happened: $*" && return 1; }
    sleep 0.2
  done
}

# program FILE BODY: a C program in a folder of the user's.
program() {
  mkdir -p "my code"
  printf '#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {\n%s\nreturn 0;\n}\n' "$2" >"my code/$1"
}

# sweep_of FILE VARIABLE...: into the run `a`, unless they name another.
sweep_of() { make sweep "PROGRAM=my code/$1" RUN=a "${@:2}"; }
