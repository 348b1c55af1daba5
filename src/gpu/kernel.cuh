// All that a file of kernels needs: montecarlo.cu, or your own. docs/your-kernel.md is the guide.
#pragma once

#include "../../params.h"

#include "../../helper_cuda.h"
#include "../sampling/halves.h"
#include "../timing/gpu/grid.cuh"
#include "../timing/gpu/harness.cuh"

// The rest of the program as source, so that one nvcc command on montecarlo.cu builds all of it.
// make compiles these files once instead, and links them into every binary.
#ifndef LIBRARY_IS_LINKED
// NOLINTBEGIN(bugprone-suspicious-include)
// That command leaves host code unoptimised, and these loops run once a trial. nvcc hands on a
// pragma that it does not know, with a warning.
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diag_suppress 1675
#else
#pragma diag_suppress 1675
#endif
#pragma GCC push_options
#pragma GCC optimize("O3", "inline", "fp-contract=off", "no-math-errno", "no-trapping-math")
#include "../timing/cpu/kernels.cpp"
#include "../timing/cpu/table_kernel.cpp"
#pragma GCC pop_options

#include "../scenario/description.cpp"
#include "../scenario/draws.cpp"
#include "../scenario/reference.cpp"
#include "../scenario/resolution.cpp"
#include "../scenario/tabled.cpp"
#include "../stats/hit_count.cpp"
#include "../stats/intervals.cpp"
#include "../timing/driver.cpp"
#include "../timing/energy.cpp"
#include "../timing/gpu/harness.cpp"
#include "../timing/gpu/instruments.cu"
#include "../timing/row.cpp"
#include "../timing/samples.cpp"
#include "../timing/traffic.cpp"
#include "../util/memory.cpp"
#include "../util/options.cpp"
#include "../util/parallel.cpp"
#include "../util/table.cpp"
#include "../util/text.cpp"
// NOLINTEND(bugprone-suspicious-include)
#endif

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
