// The values of RANGES' empirical inputs, and then the tables of tabled.h. They are compiled in, so
// that no kernel takes an argument for them and no command has anything to load. read_data and
// tabulate, in src/tools, write the two headers.
#pragma once

#include "distributions.h"

#ifdef MEASURED_DATA_HEADER
#include MEASURED_DATA_HEADER
#else
#define MC_MEASURED_INPUTS
#define MC_MEASURED_BYTES ""
#define MC_MEASURED_SIZE 1
#endif

#if defined(TABLES_HEADER) && !defined(MC_IS_TABULATING)
#include TABLES_HEADER
#else
#define MC_TABLED_BYTES ""
#define MC_TABLED_SIZE 0
#endif

namespace mc {
namespace distributions {

#if defined(MEASURED_DATA_HEADER) || defined(TABLES_HEADER)
constexpr int kDataSize = MC_MEASURED_SIZE + MC_TABLED_SIZE;

// A template's member, so that the linker keeps one copy.
template <int = 0>
struct OnHost {
  static const char kBytes[kDataSize];
};

#ifndef __CUDA_ARCH__
template <int Unused>
const char OnHost<Unused>::kBytes[kDataSize] = MC_MEASURED_BYTES MC_TABLED_BYTES;
#endif

#ifdef __CUDACC__
static __device__ __align__(4) const char kOnDevice[kDataSize] = MC_MEASURED_BYTES MC_TABLED_BYTES;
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

// The distribution of that declaration, with its table if it needs one.
#ifdef MC_TABLES
constexpr Tabulation kTables[] = {MC_TABLES};
constexpr Distribution withTable(Distribution d, int index) {
  return isTabled(d) ? withData(d, nullptr, OnHost<>::kBytes, kTables[index]) : d;
}
#else
constexpr Distribution withTable(Distribution d, int /*index*/) { return d; }
#endif

#if defined(MC_TABLES) || defined(MC_IS_TABULATING)
constexpr bool kMayBeTabled = true;
#else
constexpr bool kMayBeTabled = false;
#endif

}  // namespace distributions
}  // namespace mc
