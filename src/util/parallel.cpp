#include "parallel.h"

#ifdef _OPENMP
#include <omp.h>
#endif

#include <future>

namespace mc {

InstructionSet widestInstructionSet() {
#ifdef MC_HAS_AVX512_PATH
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    return InstructionSet::Avx512;
  }
  if (!__builtin_cpu_supports("fma")) return InstructionSet::Portable;
#endif
#ifdef MC_HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return InstructionSet::Avx2;
#endif
  return InstructionSet::Portable;
}

const char* nameOf(InstructionSet instructions) {
  if (instructions == InstructionSet::Portable) return "portable";
  return instructions == InstructionSet::Avx2 ? "AVX2" : "AVX-512";
}

int usableThreads() {
#ifdef _OPENMP
  return omp_get_max_threads();
#else
  return 1;
#endif
}

void concurrently(const std::function<void()>& here, const std::function<void()>& aside) {
  std::future<void> other = std::async(std::launch::async, aside);  // its destructor waits too
  here();
  other.get();
}

}  // namespace mc
