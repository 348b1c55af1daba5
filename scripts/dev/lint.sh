#!/usr/bin/env bash
# `make lint`: formatting, static analysis, and the compilers' warnings as errors. It needs nvcc, and
# compiles all the CUDA code.
# shellcheck disable=SC2013,SC2046,SC2086 # lists of files and flags
source scripts/common/start.sh

have nvcc || die "make lint needs nvcc on PATH"
format=$(type -p clang-format-22 || type -p .tools/env/bin/clang-format || type -p clang-format) || die "no clang-format; use \`make setup lint\`"
tidy=$(type -p clang-tidy-22 || type -p .tools/env/bin/clang-tidy || type -p clang-tidy) || die "no clang-tidy; use \`make setup lint\`"
cuda_path=$(dirname "$(dirname "$(readlink -f "$(type -p nvcc)")")")

sources() { find montecarlo.cu params.h helper_cuda.h src scenarios bench tests -regextype egrep -regex ".*\.($1)" | sort; }
in_parallel() { xargs -P "$(usable_cores)" -I FILE "$@"; }
warnings=-Wall,-Wextra,-Wshadow,-Werror
export CPATH=$PWD/.tools/env/include${CPATH:+:$CPATH}

say clang-format
"$format" --dry-run --Werror $(sources 'h|cpp|cu|cuh')

say shellcheck
shellcheck sweep.sh scripts/*.sh scripts/*/*.sh tests/*.{sh,bash,bats} tests/doubles/{nvcc,nvidia-smi,gpu-program} --check-sourced
[[ ! -f .ci/run ]] || shellcheck .ci/run

say "${CXX:-g++}"
sources cpp | in_parallel "${CXX:-g++}" -std=c++11 -pedantic -fopenmp ${warnings//,/ } -fsyntax-only FILE
for scenario in $(grep -l 'struct Inputs' scenarios/*.h tests/scenarios/*.h); do
  "${CXX:-g++}" -std=c++11 ${warnings//,/ } "-DSCENARIO_HEADER=\"$PWD/$scenario\"" -fsyntax-only src/study/checks.cpp
done

say nvcc
compile=(nvcc -Werror all-warnings -Xcompiler "$warnings" -c -o /dev/null)
sources cu | grep -v ^bench/ | in_parallel "${compile[@]}" -std=c++11 FILE
sources cu | grep ^bench/ | in_parallel "${compile[@]}" -std=c++17 FILE

say clang-tidy
sources cpp | in_parallel "$tidy" --quiet FILE -- -std=c++11 -fopenmp
sources cu | in_parallel "$tidy" --quiet FILE -- -std=c++17 -x cuda --cuda-host-only "--cuda-path=$cuda_path" \
  -nocudalib -Wno-unknown-cuda-version -isystem "$cuda_path/include/cccl" -DLIBRARY_IS_LINKED
say "Lint: clean"
