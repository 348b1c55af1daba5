// The values of RANGES' empirical inputs, compiled in, so that no kernel takes an argument for them
// and no command has anything to load. src/tools/read_data writes the header that holds them.
#pragma once

#include "distributions.h"

#ifdef MEASURED_DATA_HEADER
#include MEASURED_DATA_HEADER
#endif

namespace mc {
namespace distributions {

#ifdef MEASURED_DATA_HEADER
// A template's member, so that the linker keeps one copy.
template <int = 0>
struct OnHost {
  static const char kBytes[MC_MEASURED_SIZE];
};

#ifndef __CUDA_ARCH__
template <int Unused>
const char OnHost<Unused>::kBytes[MC_MEASURED_SIZE] = MC_MEASURED_BYTES;
#endif

#ifdef __CUDACC__
static __device__ __align__(4) const char kOnDevice[MC_MEASURED_SIZE] = MC_MEASURED_BYTES;
#endif

PORTABLE const char* measuredData() {
#ifdef __CUDA_ARCH__
  return kOnDevice;
#else
  return OnHost<>::kBytes;
#endif
}

// RANGES names each as measured_NAME.
#define MC_MEASURED(name, source, first, count) \
  constexpr Distribution measured_##name = measured(source, OnHost<>::kBytes, first, count);
MC_MEASURED_INPUTS
#else
PORTABLE const char* measuredData() { return nullptr; }
#endif

}  // namespace distributions
}  // namespace mc
