// What lets one function serve the GPU and the CPU.
#pragma once

#include <cstdint>
#include <cstring>

// Always inlined: that folds the ranges into the code, and lets each CPU kernel compile the same
// source for its own instruction set.
#define HOST_INLINE inline __attribute__((always_inline))
#ifdef __CUDACC__
#define PORTABLE __host__ __device__ __forceinline__
#else
#define PORTABLE HOST_INLINE
#endif
#define PORTABLE_CONSTEXPR PORTABLE constexpr

// Goes before a loop of a fixed length. A GPU writes out all of its iterations, which keeps arrays
// in registers. A CPU writes out up to 16, so that the loop around it can become vector code; a
// longer loop becomes vector code itself, unless the file asks for MC_UNROLL_LONG_LOOPS. The host
// compiler would warn of a pragma that it does not know.
#ifdef __CUDA_ARCH__
#define MC_UNROLL _Pragma("unroll")
#elif !defined(__CUDACC__) && __GNUC__ >= 8 && defined(MC_UNROLL_LONG_LOOPS)
#define MC_UNROLL _Pragma("GCC unroll 128")
#elif !defined(__CUDACC__) && __GNUC__ >= 8
#define MC_UNROLL _Pragma("GCC unroll 16")
#else
#define MC_UNROLL
#endif

// The same for a loop that a CPU is to make vector code of.
#ifdef __CUDA_ARCH__
#define MC_UNROLL_ON_GPU MC_UNROLL
#else
#define MC_UNROLL_ON_GPU
#endif

namespace mc {

using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

constexpr unsigned kWarpSize = 32;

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

// 0, 1, ..., Count - 1 as template arguments: C++11 has no std::index_sequence.
template <int... Index>
struct Indices {};
template <int... Low, int... High>
Indices<Low..., (int{sizeof...(Low)} + High)...> joined(Indices<Low...>, Indices<High...>);

// By halves, since compilers limit recursion.
template <int Count>
struct CountUp {
  using Type = decltype(joined(typename CountUp<Count / 2>::Type(),
                               typename CountUp<Count - Count / 2>::Type()));
};
template <>
struct CountUp<0> {
  using Type = Indices<>;
};
template <>
struct CountUp<1> {
  using Type = Indices<0>;
};

// C++11 can repeat a call for each of a pack only inside a list. The calls are made in order.
#define MC_FOR_EACH(...)                         \
  do {                                           \
    const int each[] = {0, (__VA_ARGS__, 0)...}; \
    static_cast<void>(each);                     \
  } while (false)

}  // namespace mc
