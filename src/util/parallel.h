// Spreads work over threads, each running the widest instructions that this CPU has.
#pragma once

#include <functional>

#include "range.h"

// GCC can compile one function for a newer CPU than the rest of the program. Choosing among such
// functions at run time means that a binary built on one node runs on any other. A brief job does
// without, and so compiles each loop once and not three times.
#if defined(__x86_64__) && !defined(MC_QUICK_BUILD)
#define MC_HAS_AVX2_PATH
#if __GNUC__ >= 6 || defined(__clang__)
#define MC_HAS_AVX512_PATH
#endif
#endif

namespace mc {

enum class InstructionSet { Portable, Avx2, Avx512 };

InstructionSet widestInstructionSet();
const char* nameOf(InstructionSet instructions);
int usableThreads();

struct Cpu {
  int threads;
  InstructionSet instructions;
};

// Zero threads means every usable core.
inline Cpu cpuWith(int threads = 0) {
  return {threads > 0 ? threads : usableThreads(), widestInstructionSet()};
}

namespace detail {

template <typename Work>
__attribute__((flatten)) uint64_t runPortable(const Work& work, Range range) {
  return work(range);
}

#ifdef MC_HAS_AVX2_PATH
template <typename Work>
__attribute__((flatten, target("avx2,fma"))) uint64_t runAvx2(const Work& work, Range range) {
  return work(range);
}
#endif

#ifdef MC_HAS_AVX512_PATH
template <typename Work>
__attribute__((flatten, target("avx512f,avx512bw,avx512dq,avx512vl,fma"))) uint64_t
runAvx512(const Work& work, Range range) {
  return work(range);
}
#endif

template <typename Work>
uint64_t runWith(InstructionSet instructions, const Work& work, Range range) {
#ifdef MC_HAS_AVX512_PATH
  if (instructions == InstructionSet::Avx512) return runAvx512(work, range);
#endif
#ifdef MC_HAS_AVX2_PATH
  if (instructions == InstructionSet::Avx2) return runAvx2(work, range);
#endif
  static_cast<void>(instructions);
  return runPortable(work, range);
}

template <typename Work>
struct GivingZero {
  Work work;

  HOST_INLINE uint64_t operator()(Range range) const {
    work(range);
    return 0;
  }
};

}  // namespace detail

// Goes after a lambda's parameters. It is compiled anew for each instruction set only if inlined.
// nvcc drops this, and there `flatten` does it.
#define MC_INLINED __attribute__((always_inline))

// Runs such a lambda with those instructions, or else with the widest that this CPU has.
template <typename Work>
void vectorised(const Work& work, InstructionSet instructions = widestInstructionSet()) {
  const auto once = [&](Range /*unused*/) MC_INLINED { work(); };
  detail::runWith(instructions, detail::GivingZero<decltype(once)>{once}, {});
}

// The sum of such a lambda's work(share) over shares of `whole`.
template <typename Work>
uint64_t parallelSum(Cpu cpu, Range whole, const Work& work) {
  uint64_t sum = 0;
#ifdef _OPENMP
#pragma omp parallel for num_threads(cpu.threads) schedule(static) reduction(+ : sum)
#endif
  for (int thread = 0; thread < cpu.threads; ++thread) {
    sum += detail::runWith(cpu.instructions, work, shareOf(whole, thread, cpu.threads));
  }
  return sum;
}

template <typename Work>
void parallelFor(Cpu cpu, Range whole, const Work& work) {
  parallelSum(cpu, whole, detail::GivingZero<Work>{work});
}

// The sum of long work that reads no tables, and so gains nothing from staying on one core: it is
// handed out in pieces, so that a core slowed by other users does not hold up the rest.
template <typename Work>
uint64_t balancedSum(Cpu cpu, Range whole, const Work& work) {
  const int pieces = 32 * cpu.threads;
  if (whole.size() / pieces < 16) return parallelSum(cpu, whole, work);
  uint64_t sum = 0;
#ifdef _OPENMP
#pragma omp parallel for num_threads(cpu.threads) schedule(dynamic) reduction(+ : sum)
#endif
  for (int piece = 0; piece < pieces; ++piece) {
    sum += detail::runWith(cpu.instructions, work, shareOf(whole, piece, pieces));
  }
  return sum;
}

// ---- Two different jobs at once -----------------------------------------------------------------

// Runs the first on this thread and the second on a new one, and returns when both have ended. If
// either fails, so does this.
void concurrently(const std::function<void()>& here, const std::function<void()>& aside);

}  // namespace mc
