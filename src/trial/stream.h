// (seed, trial index) -> random words -> uniform numbers.
//
// Trials come in runs of 32. One Philox block, keyed by the seed and counted by the run, starts an
// sfc32 generator, and the run's trials take its words in turn. Any run can so be reached at once,
// at a small part of the price of Philox for every trial.
//
// A seed's hit count rests on every detail here and must never change: the tests pin it.
#pragma once

#include "generators.h"
#include "inputs.h"

namespace mc {

constexpr uint32_t kTrialsPerRun = 32;
constexpr uint32_t kRunsPerGroup = kTrialsPerGroup / kTrialsPerRun;

// Each random input takes a field of 21 bits, and two words hold three fields.
constexpr int kFieldBits = 21;
constexpr int kFieldCount = randomInputsBefore(kInputCount);
constexpr int kWordsPerTrial = kFieldCount == 0 ? 1 : kFieldCount / 3 * 2 + kFieldCount % 3;

struct Words {
  uint32_t at[kWordsPerTrial];
};

PORTABLE Sfc32 startRun(uint64_t seed, uint64_t run) {
  const PhiloxBlock block =
      philox({static_cast<uint32_t>(run), static_cast<uint32_t>(run >> 32), 0, 0}, seed);
  return {block.x, block.y, block.z};
}

// The words of a run's trial number `step`. Call it with 0, 1, 2 and so on.
PORTABLE Words nextWords(Sfc32& generator, uint32_t step) {
  Words words;
  UNROLL
  for (int word = 0; word < kWordsPerTrial; ++word) {
    words.at[word] = generator.next(step * kWordsPerTrial + word + 1);
  }
  return words;
}

// (bits & Mask) | Ones. With two constants the compiler takes two instructions; one will do.
template <uint32_t Mask, uint32_t Ones>
PORTABLE uint32_t maskAndSet(uint32_t bits) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 500
  asm("lop3.b32 %0, %0, %1, %2, 0xEA;" : "+r"(bits) : "n"(Mask), "n"(Ones));
  return bits;
#else
  return (bits & Mask) | Ones;
#endif
}

// The midpoint of one of 2^21 equal cells between 1 and 1.5. The field goes straight into a float's
// mantissa, which saves a conversion; the lowest bit, always set, is the half cell.
PORTABLE float cellMidpoint(const Words& words, int field) {
  const int pair = field / 3 * 2;
  const uint32_t low = words.at[pair];
  const uint32_t high = words.at[field % 3 == 0 ? pair : pair + 1];
  const uint32_t bits = field % 3 == 0   ? low
                        : field % 3 == 1 ? (low >> kFieldBits) | (high << (32 - kFieldBits))
                                         : high >> (2 * kFieldBits - 32);
  return floatFromBits(maskAndSet<((1U << kFieldBits) - 1) << 1, 0x3F800001>(bits));
}

}  // namespace mc
