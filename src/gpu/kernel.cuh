// All that a file of kernels needs: montecarlo.cu, or your own. docs/your-kernel.md is the guide.
#pragma once

#include "../../params.h"

#include "../../helper_cuda.h"
#include "../sampling/rng.h"
#include "../timing/gpu/grid.cuh"
#include "../timing/gpu/harness.cuh"
#include "whole_library.cuh"

namespace mc {

// Enough blocks to give each item a thread.
inline unsigned blocksFor(uint64_t items) {
  const uint64_t blocks = divideRoundingUp(items, kBlockSize);
  if (blocks > 0x7FFFFFFF) fail("skipped: it takes more blocks than a grid can hold");
  return static_cast<unsigned>(blocks);
}

// The same up to a limit, for a kernel with a grid-stride loop.
inline unsigned blocksFor(uint64_t items, unsigned most) {
  return items / kBlockSize >= most ? most : blocksFor(items);
}

inline int runKernels(int argc, char** argv, std::initializer_list<Kernel> kernels) {
  return runHarness(argc, argv, kBlockSize, kNumTrials, kernels);
}

}  // namespace mc
