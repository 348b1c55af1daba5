// The random number generator (RNG): (seed, trial index) -> random words -> uniforms.
//
// Trials come in subsequences of 32. One Philox block, keyed by the seed and counted by the
// subsequence, starts an sfc32 generator, and the subsequence's trials take its words in turn. So
// any subsequence can be reached at once, at a small part of the price of Philox for every trial.
//
// A seed's hit count rests on every detail here and must never change: the tests pin it.
#pragma once

#include "../scenario/trial.h"
#include "../util/generators.h"
#include "../util/range.h"

namespace mc {

constexpr uint32_t kTrialsPerSubsequence = 32;
constexpr uint32_t kSubsequencesPerGroup = kTrialsPerGroup / kTrialsPerSubsequence;

// A kernel gains by writing out a whole subsequence of light trials. Heavier ones would only
// overflow its instruction cache, and take minutes to compile.
constexpr bool kIsLightTrial = !kHasTails && kInputCount <= 16;
constexpr int kStepsToUnroll = kIsLightTrial ? kTrialsPerSubsequence : 1;

// Two words hold three dimensions of 21 bits. The tail word, if there is one, comes last.
constexpr int kMidpointWords =
    kDimensionCount == 0 ? 1 : kDimensionCount / 3 * 2 + kDimensionCount % 3;
constexpr int kWordsPerTrial = kMidpointWords + (kHasTails ? 1 : 0);

struct Words {
  uint32_t at[kWordsPerTrial];
};

// sfc32's own counter, at one word of a subsequence's trial number `step`.
PORTABLE uint32_t counterOf(uint32_t step, int word) { return step * kMidpointWords + word + 1; }

// The trials of one subsequence.
class Sampler {
 public:
  PORTABLE Sampler(uint64_t seed, uint64_t subsequence)
      : Sampler(philox(
            {static_cast<uint32_t>(subsequence), static_cast<uint32_t>(subsequence >> 32), 0, 0},
            seed)) {}

  // The words of the subsequence's trial number `step`. Call it with 0, 1, 2 and so on.
  PORTABLE Words next(uint32_t step) {
    Words words;
    MC_UNROLL
    for (int word = 0; word < kMidpointWords; ++word) {
      words.at[word] = generator_.next(counterOf(step, word));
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

// A Sampler for each subsequence of a group, stored so that a loop over the lanes becomes vector
// code.
class SamplerLanes {
 public:
  PORTABLE void startGroup(uint64_t seed, uint64_t group) {
    for (uint32_t lane = 0; lane < kSubsequencesPerGroup; ++lane) {
      const Sampler sampler(seed, group * kSubsequencesPerGroup + lane);
      generators_.set(lane, sampler.generator_);
      forTails_[lane] = sampler.forTails_;
    }
  }

  // Every lane's next trial, into a table for each word. They are `stride` apart.
  PORTABLE void nextTables(uint32_t step, uint32_t* __restrict__ tables, uint64_t stride) {
    for (int word = 0; word < kMidpointWords; ++word, tables += stride)
      generators_.next(counterOf(step, word), tables);
    for (uint32_t lane = 0; kHasTails && lane < kSubsequencesPerGroup; ++lane)
      tables[lane] = tailWordOf(forTails_[lane], step);
  }

  PORTABLE Words next(uint32_t lane, uint32_t step) {
    Sampler sampler(PhiloxBlock{generators_.a[lane], generators_.b[lane], generators_.c[lane],
                                forTails_[lane]});
    const Words words = sampler.next(step);
    generators_.set(lane, sampler.generator_);
    return words;
  }

 private:
  Sfc32Lanes<kSubsequencesPerGroup> generators_;
  uint32_t forTails_[kSubsequencesPerGroup];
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

// Entry i of `words` is at [i * stride].
PORTABLE float stratumMidpoint(const uint32_t* words, uint64_t stride, int dimension) {
  const int pair = dimension / 3 * 2;
  const uint32_t low = words[pair * stride];
  const uint32_t high = words[(dimension % 3 == 0 ? pair : pair + 1) * stride];
  const uint32_t bits = dimension % 3 == 0   ? low
                        : dimension % 3 == 1 ? (low >> kStratumBits) | (high << (32 - kStratumBits))
                                             : high >> (2 * kStratumBits - 32);
  return floatFromBits(maskAndSet<kStratumMask, kFirstMidpoint>(bits));
}

PORTABLE float stratumMidpoint(const Words& words, int dimension) {
  return stratumMidpoint(words.at, 1, dimension);
}

// As uniformsOf, from tables of words that are `stride` apart, to those of scenario/tables.h.
template <int Width>
PORTABLE void uniformTablesOf(const uint32_t* __restrict__ words, uint64_t stride,
                              uint32_t* __restrict__ uniforms) {
  for (int first = 0; first < kDimensionCount; first += 3) {
    MC_UNROLL
    for (int place = 0; place < 3; ++place) {  // a constant, so that the shifts are
      if (first + place >= kDimensionCount) break;
      for (int at = 0; at < Width; ++at) {
        uniforms[(first + place) * Width + at] =
            bitsOfFloat(stratumMidpoint(&words[stride * (first / 3) * 2 + at], stride, place));
      }
    }
  }
  memcpy(&uniforms[kDimensionCount * uint64_t{Width}], &words[(kWordsPerTrial - 1) * stride],
         Width * sizeof *words);
}

template <int... Dimension>
PORTABLE Uniforms uniformsOf(const Words& words, Indices<Dimension...> /*every*/) {
  return {{stratumMidpoint(words, Dimension)...}, words.at[kWordsPerTrial - 1]};
}

// Too many inputs are refused already, and counting up to them would only bury that message.
using EveryDimension = CountUp<(kDimensionCount <= kMaxInputs ? kDimensionCount : 1)>::Type;

PORTABLE Uniforms uniformsOf(const Words& words) { return uniformsOf(words, EveryDimension()); }
PORTABLE Values valuesOf(const Words& words) { return valuesOf(uniformsOf(words)); }
PORTABLE bool isHit(const Words& words) { return isHit(valuesOf(words)); }

// Calls visit(trial, words) for one trial after another: the plainest reading of the RNG.
template <typename Visitor>
HOST_INLINE void forEachTrial(uint64_t seed, Range trials, const Visitor& visit) {
  for (uint64_t trial = trials.begin - trials.begin % kTrialsPerSubsequence; trial < trials.end;) {
    Sampler sampler(seed, trial / kTrialsPerSubsequence);
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step, ++trial) {
      const Words words = sampler.next(step);
      if (trial >= trials.begin && trial < trials.end) visit(trial, words);
    }
  }
}

}  // namespace mc
