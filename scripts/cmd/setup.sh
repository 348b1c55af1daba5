#!/usr/bin/env bash
# `make setup`: installs what is missing. As root it uses apt where Debian has the package; all else
# comes from conda-forge into .tools/, which needs no root and touches nothing outside the checkout.
source scripts/lib/start.sh
source scripts/lib/toolkit.sh
source scripts/lib/install.sh

GOALS=${GOALS:-setup}
is_goal() { has_word "$1" "$GOALS"; }
has_doctest() { "$CXX" -I.tools/env/include -E -x c++ - &>/dev/null <<<'#include <doctest/doctest.h>'; }

# A GPU is no use without a toolkit. conda-forge has nvcc from CUDA 12 on.
install_toolkit_if_needed() {
  local version
  have "$CXX" || return 0
  SEED='' configure_default_build
  find_gpus || return 0
  choose_gpu
  if choose_toolkit thoroughly; then return 0; fi
  [[ -z $NAMED_NVCC ]] || { warn "$NO_CUDA" && return 1; }
  for version in "${GPU[driver_cuda]}" 12.9; do
    if ((${version%.*} >= 12)) && [[ -z $(version_objection "$version") ]]; then
      conda_install .tools/cuda "cuda-nvcc=${version%.*}" "cuda-version<=$version" libcurand-dev || continue
      prefer_bundled_compiler
      if choose_toolkit thoroughly; then return 0; fi
    fi
  done
  warn "$NO_CUDA"
  warn "could not install a toolkit for the ${GPU[name]}; ask the machine's administrator"
  return 1
}

# Each line: how to tell that it is here, its Debian package, its conda-forge package.
need "have $(printf %q "$CXX")" g++ gxx
need "is_recent gnuplot" gnuplot-nox gnuplot
need "is_recent typst" - typst
if is_goal test || is_goal lint || [[ $GOALS == setup ]]; then
  need "is_recent bats" bats bats-core
  need has_doctest doctest-dev doctest
  need "have pdftotext" poppler-utils poppler
fi
if is_goal check || is_goal test || [[ $GOALS == setup ]]; then need "have bwrap" bubblewrap bubblewrap; fi
if is_goal lint; then
  need "is_recent shellcheck" shellcheck shellcheck
  need "have clang-format-22 || [[ -x .tools/env/bin/clang-format ]]" clang-format-22 clang-format=22
  need "have clang-tidy-22 || [[ -x .tools/env/bin/clang-tidy ]]" clang-tidy-22 clang-tools=22
fi
if is_goal dieharder; then need "have dieharder" dieharder -; fi

status=0
install_needs || status=1
install_toolkit_if_needed || status=1
if ((status == 0)); then
  say "Setup: everything is here."
elif is_goal sweep && have "$CXX"; then
  warn "setup is incomplete, but a sweep can still measure"
else
  die "setup is incomplete"
fi
