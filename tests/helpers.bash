# shellcheck disable=SC2154 # bats sets status and output
# Each test gets a copy of the project, in a path with a space. All share one build folder, and see
# only the GPUs that they ask for.

ROOT=$(cd "${BASH_SOURCE[0]%/*}/.." && pwd)
SHARED=$BATS_SUITE_TMPDIR
REAL_GPUS=${CUDA_VISIBLE_DEVICES:-}

every_variable() { grep -oE '^[A-Z][A-Z0-9_]* *\|' "$ROOT/scripts/common/variables.txt" | tr -d ' |'; }

copy_project() {
  local name
  for name in $(every_variable) TYPED GOALS; do
    [[ $name == CXX ]] || unset "$name"
  done
  export BUILD_DIR=${TESTS_BUILD_DIR:-$SHARED/build} FAKE_LOG=$BATS_TEST_TMPDIR/log
  mkdir -p "$BATS_TEST_TMPDIR/my project/plots"
  cd "$BATS_TEST_TMPDIR/my project" || return
  cp -pR "$ROOT"/{Makefile,montecarlo.cu,params.h,helper_cuda.h,sweep.sh,bench,docs,examples,report,scenarios,scripts,src,tests} .
  cp -p "$ROOT"/plots/*.gp plots
}

hide_gpus() {
  mkdir -p "$SHARED/driver"
  [[ -f $SHARED/driver/libcuda.so.1 ]] ||
    "${CXX:-g++}" -std=c++11 -shared -fPIC tests/doubles/libcuda.cpp -o "$SHARED/driver/libcuda.so.1"
  unset CUDA_VISIBLE_DEVICES
  export LD_LIBRARY_PATH=$SHARED/driver${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

setup() {
  copy_project
  hide_gpus
}

# without COMMAND...: takes those commands off PATH.
without() {
  local folder folders name bin=$BATS_TEST_TMPDIR/bin
  if [[ ! -d $bin ]]; then
    mkdir "$bin"
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do ln -s "$folder"/* "$bin" 2>/dev/null || true; done
    # nvcc finds its headers from the path it is called by, so a link will not do.
    if [[ -L $bin/nvcc ]]; then
      name=$(readlink -f "$bin/nvcc") && rm "$bin/nvcc"
      printf '#!/bin/sh\nexec "%s" "$@"\n' "$name" >"$bin/nvcc" && chmod +x "$bin/nvcc"
    fi
  fi
  for name; do rm -f "${bin:?}/$name"; done
  PATH=$bin
}

# stand_in COMMAND: puts the script on stdin in that command's place.
stand_in() {
  local script
  script=$(cat)
  without "$1"
  printf '#!/usr/bin/env bash\n%s\n' "$script" >"$PATH/$1"
  chmod +x "$PATH/$1"
}

fake_toolkits() {
  local version
  without nvcc
  export TOOLKIT_FOLDERS=''
  for version; do
    [[ -d $SHARED/cuda-$version ]] || install -D -t "$SHARED/cuda-$version/bin" tests/doubles/{nvcc,gpu-program}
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

# cells FILE LIST: those columns of every row, all on one line.
cells() { sed 1d "$1" | cut -d , -f "$2" | paste -sd ' ' -; }
distinct() { sed 1d "$1" | cut -d , -f "$2" | sort -u | paste -sd ' ' -; }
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
