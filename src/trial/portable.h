// What lets one function serve the GPU and the CPU.
#pragma once

#include <cstdint>
#include <cstring>

// Always inlined: that folds the ranges into the code, and lets each CPU kernel compile the same
// source for its own instruction set.
#ifdef __CUDACC__
#define PORTABLE __host__ __device__ __forceinline__
#define PORTABLE_CONSTEXPR __host__ __device__ constexpr
#else
#define PORTABLE inline __attribute__((always_inline))
#define PORTABLE_CONSTEXPR constexpr
#endif

// The host compiler would warn of a pragma that it does not know.
#ifdef __CUDA_ARCH__
#define UNROLL _Pragma("unroll")
#elif !defined(__CUDACC__) && __GNUC__ >= 8
#define UNROLL _Pragma("GCC unroll 16")
#else
#define UNROLL
#endif

namespace mc {

using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

PORTABLE float floatFromBits(uint32_t bits) {
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

PORTABLE uint32_t bitsOfFloat(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

PORTABLE_CONSTEXPR uint64_t divideRoundingUp(uint64_t total, uint64_t size) {
  return (total + size - 1) / size;
}

}  // namespace mc
