#!/usr/bin/env bash
# For `make compat`: compiles montecarlo.cu's kernels for compute 3.5, with the NVRTC in the folder $NVRTC.
source scripts/lib/start.sh

# NVRTC takes no host code, and its preprocessor has no __COUNTER__.
kernels() {
  printf '#include "%s"\n' tests/compat/standard-library.txt params.h src/sampling/halves.h src/timing/gpu/grid.cuh
  sed '/^#include/d; /^void launch/,/^}/d; /^int main/,$d' montecarlo.cu
}
touch "$SCRATCH"/{cmath,cstdint,cstring,type_traits}
g++ tests/compat/nvrtc.cpp "-L$NVRTC" -lnvrtc -o "$SCRATCH/nvrtc"
kernels | g++ -std=c++11 -E -P -x c++ -nostdinc -I. "-I$SCRATCH" -DLIBRARY_IS_LINKED -D__CUDACC__ -D__CUDA_ARCH__=350 - |
  LD_LIBRARY_PATH=$NVRTC "$SCRATCH/nvrtc" >"$SCRATCH/ptx"

grep -q '^\.target sm_35' "$SCRATCH/ptx" || die "NVRTC compiled for another GPU"
for kernel in classic tuned filtered fused; do grep -q "\.entry .*$kernel" "$SCRATCH/ptx" || die "NVRTC gave no kernel $kernel"; done
say "NVRTC 10.1 compiled the kernels for compute 3.5"
