#!/usr/bin/env bash
# `make lint`: formatting, the order of src/'s layers, static analysis, and the compilers' warnings as errors. It needs nvcc, and
# compiles all the CUDA code.
# shellcheck disable=SC2013,SC2046,SC2086 # lists of files and flags
source scripts/lib/start.sh

have nvcc || die "make lint needs nvcc on PATH"
format=$(type -p clang-format-22 || type -p .tools/env/bin/clang-format || type -p clang-format) || die "no clang-format; use \`make setup lint\`"
tidy=$(type -p clang-tidy-22 || type -p .tools/env/bin/clang-tidy || type -p clang-tidy) || die "no clang-tidy; use \`make setup lint\`"
cuda_path=$(dirname "$(dirname "$(readlink -f "$(type -p nvcc)")")")

# With FILES, a filter may leave nothing.
only() { grep -E "$@" || true; }
sources() {
  find ${FILES:-montecarlo.cu params.h helper_cuda.h sweep.sh bench examples scenarios scripts src tests} \
    -regextype egrep -regex ".*\.($1)" | sort
}
in_parallel() { xargs -r -P "$(usable_cores)" -I FILE "$@"; }
warnings=-Wall,-Wextra,-Wshadow,-Werror
export CPATH=$PWD/.tools/env/include${CPATH:+:$CPATH}
have mpic++ || die "make lint needs MPI's and OpenCL's headers, for tests/axes; .ci/run names the packages"
CPLUS_INCLUDE_PATH=$(mpic++ -show | tr ' ' '\n' | lines_after -I | paste -sd : -)
export CPLUS_INCLUDE_PATH

say clang-format
sources 'h|cpp|cu|cuh' | xargs -r "$format" --dry-run --Werror

say layers
awk -f scripts/dev/layers.awk src/**/*.@(h|cuh|cpp|cu)

say shellcheck
sources 'sh|bash|bats' | in_parallel shellcheck FILE
shellcheck tests/doubles/{nvcc,nvidia-smi,gpu-program}
[[ ! -f .ci/run ]] || shellcheck .ci/run

say "${CXX:-g++}"
sources cpp | in_parallel "${CXX:-g++}" -std=c++11 -pedantic -fopenmp -isystem "$cuda_path/include" ${warnings//,/ } -fsyntax-only FILE
as_scenario=("${CXX:-g++}" -std=c++11 -Iscenarios "-DSCENARIO_HEADER=\"$PWD/FILE\"" -fsyntax-only src/scenario/description.cpp)
sources h | only '^(scenarios|examples|tests)/' | only -v '_exact\.h|^tests/unit/' | in_parallel "${as_scenario[@]}" ${warnings//,/ }

say nvcc
includes=(-Isrc/program/stand-ins -I.) # as a sweep gives them to a user's program or kernel
compile=(nvcc "${includes[@]}" -Werror all-warnings -Xcompiler "$warnings" -c -o /dev/null)
sources cu | only -v ^bench/ | in_parallel "${compile[@]}" -std=c++11 -DLIBRARY_IS_LINKED FILE
[[ ${FILES:-} ]] || "${compile[@]}" -std=c++11 montecarlo.cu
sources cu | only ^bench/ | in_parallel "${compile[@]}" -std=c++17 FILE

say clang-tidy
# Left to find the file itself, one that is too old to read it would check nothing, and pass.
checks=(--quiet --config-file=.clang-tidy)
sources cpp | in_parallel "$tidy" "${checks[@]}" FILE -- -std=c++11 -fopenmp -isystem "$cuda_path/include"
sources cu | in_parallel "$tidy" "${checks[@]}" FILE -- -std=c++17 -x cuda --cuda-host-only "--cuda-path=$cuda_path" \
  -nocudalib -Wno-unknown-cuda-version -isystem "$cuda_path/include/cccl" "${includes[@]}" -DLIBRARY_IS_LINKED
say "Lint: clean"
