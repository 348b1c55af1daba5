// The plain sampler: (seed, trial index) -> random words -> a cell for each random input.
//
// Trials come in runs of 32. One Philox block, keyed by the seed and counted by the run, starts an
// sfc32 generator, and the run's trials take its words in turn. Any run can so be reached at once,
// at a small part of the price of Philox for every trial.
//
// A seed's hit count rests on every detail here and must never change: the tests pin it.
#pragma once

#include "inputs.h"

namespace mc {

// What every sampler makes of a trial. The rest of the trial does not know which one made it.
struct Cells {
  float midpoint[kFieldCount == 0 ? 1 : kFieldCount];
  uint32_t tailWord;  // uniform, and independent of the cells; unused unless kHasTails
};

constexpr uint32_t kTrialsPerRun = 32;
constexpr uint32_t kRunsPerGroup = kTrialsPerGroup / kTrialsPerRun;

// A kernel gains by writing out a whole run of light trials. Heavier ones would only overflow its
// instruction cache, and take minutes to compile.
constexpr bool kIsLightTrial = !kHasTails && kInputCount <= 16;
constexpr int kStepsToUnroll = kIsLightTrial ? kTrialsPerRun : 1;

// Two words hold three fields of 21 bits. The tail word, if there is one, comes last.
constexpr int kCellWords = kFieldCount == 0 ? 1 : kFieldCount / 3 * 2 + kFieldCount % 3;
constexpr int kWordsPerTrial = kCellWords + (kHasTails ? 1 : 0);

struct Words {
  uint32_t at[kWordsPerTrial];
};

// The trials of one run.
class Sampler {
 public:
  PORTABLE Sampler(uint64_t seed, uint64_t run)
      : Sampler(
            philox({static_cast<uint32_t>(run), static_cast<uint32_t>(run >> 32), 0, 0}, seed)) {}

  // The words of the run's trial number `step`. Call it with 0, 1, 2 and so on.
  PORTABLE Words next(uint32_t step) {
    Words words;
    MC_UNROLL
    for (int word = 0; word < kCellWords; ++word) {
      words.at[word] = generator_.next(step * kCellWords + word + 1);
    }
    if (kHasTails) words.at[kWordsPerTrial - 1] = tailWordOf(forTails_, step);
    return words;
  }

 private:
  friend class SamplerLanes;

  PORTABLE explicit Sampler(PhiloxBlock block)
      : generator_{block.x, block.y, block.z}, forTails_(block.w) {}

  Sfc32 generator_;
  uint32_t forTails_;
};

// A Sampler for each run of a group, stored so that a loop over the lanes becomes vector code.
class SamplerLanes {
 public:
  PORTABLE void start(uint32_t lane, uint64_t seed, uint64_t run) {
    const Sampler sampler(seed, run);
    keep(lane, sampler.generator_);
    forTails_[lane] = sampler.forTails_;
  }

  PORTABLE Words next(uint32_t lane, uint32_t step) {
    Sampler sampler(PhiloxBlock{a_[lane], b_[lane], c_[lane], forTails_[lane]});
    const Words words = sampler.next(step);
    keep(lane, sampler.generator_);
    return words;
  }

 private:
  PORTABLE void keep(uint32_t lane, Sfc32 generator) {
    a_[lane] = generator.a;
    b_[lane] = generator.b;
    c_[lane] = generator.c;
  }

  uint32_t a_[kRunsPerGroup];
  uint32_t b_[kRunsPerGroup];
  uint32_t c_[kRunsPerGroup];
  uint32_t forTails_[kRunsPerGroup];
};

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

PORTABLE float cellMidpoint(const Words& words, int field) {
  const int pair = field / 3 * 2;
  const uint32_t low = words.at[pair];
  const uint32_t high = words.at[field % 3 == 0 ? pair : pair + 1];
  const uint32_t bits = field % 3 == 0   ? low
                        : field % 3 == 1 ? (low >> kFieldBits) | (high << (32 - kFieldBits))
                                         : high >> (2 * kFieldBits - 32);
  return floatFromBits(maskAndSet<kCellMask, kFirstMidpoint>(bits));
}

template <int... Field>
PORTABLE Cells cellsOf(const Words& words, Indices<Field...> /*every*/) {
  return {{cellMidpoint(words, Field)...}, words.at[kWordsPerTrial - 1]};
}

// Too many inputs are refused already, and counting up to them would only bury that message.
using EveryField = CountUp<(kFieldCount <= kMaxInputs ? kFieldCount : 1)>::Type;

PORTABLE Cells cellsOf(const Words& words) { return cellsOf(words, EveryField()); }

}  // namespace mc
