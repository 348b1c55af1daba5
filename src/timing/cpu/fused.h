// `fused` and `tuned` on the CPU, for one group of trials. The inner loops are plain C++ of a fixed
// length, which the compiler turns into vector code.
//
// A Counter says what is counted: a sweep's takes hits alone, and an estimate's accidents too.
#pragma once

#include "../../sampling/rng.h"
#include "../../scenario/tables.h"
#include "kernels.h"

namespace mc {

struct HitCounter {
  static constexpr Marking kMarking = Marking::Hits;
  HOST_INLINE uint32_t hitsIn(uint32_t marks) const { return marks; }
};

// Each of a trial's numbers goes to a table of its own.
template <typename Entry, int Count>
HOST_INLINE void store(const Entry (&numbers)[Count], Entry* place, uint64_t stride) {
  MC_UNROLL
  for (int table = 0; table < Count; ++table) place[table * stride] = numbers[table];
}

// The sum of count(number) over the numbers.
template <typename Count>
HOST_INLINE uint64_t sumOfEach(Range numbers, const Count& count) {
  uint64_t sum = 0;
  for (uint64_t number = numbers.begin; number < numbers.end; ++number) sum += count(number);
  return sum;
}

// A strip of trials is as long as lets its tables stay in the L1 cache.
constexpr uint32_t kStepsInStrip = kIsLightTrial       ? kMostMarked / kSubsequencesPerGroup
                                   : kInputCount <= 16 ? 4
                                   : kInputCount <= 32 ? 2
                                                       : 1;
constexpr int kStripSize = kStepsInStrip * kSubsequencesPerGroup;

// A heavy trial is too much for the compiler to vectorise at once, so it goes in steps.
HOST_INLINE uint32_t marksByTables(InstructionSet instructions, Marking marking,
                                   const uint32_t* words, uint64_t stride) {
  alignas(64) uint32_t uniforms[(kDimensionCount + 1) * kStripSize];
  alignas(64) float inputs[kInputCount * kStripSize];
  alignas(64) Flag flags[kStripSize];
  uniformTablesOf<kStripSize>(words, stride, uniforms);
  inputTablesOf<kStripSize>(uniforms, inputs);
  markTrials(instructions, marking, inputs, kStripSize, kStripSize, flags);
  uint32_t marks = 0;
  for (const Flag flag : flags) marks += flag;
  return marks;
}

// From tables of words that are `stride` apart.
template <typename Counter>
HOST_INLINE uint32_t hitsInStrip(InstructionSet instructions, const uint32_t* tables,
                                 uint64_t stride, Counter& counter) {
  const auto valuesAt = [=](uint64_t trial) MC_INLINED {
    Words words;
    MC_UNROLL
    for (int word = 0; word < kWordsPerTrial; ++word)
      words.at[word] = tables[word * stride + trial];
    return valuesOf(words);
  };
  return kIsLightTrial
             ? hitsAmong<kStripSize>(valuesAt, counter)
             : counter.hitsIn(marksByTables(instructions, Counter::kMarking, tables, stride));
}

// Makes a strip's words in the L1 cache, then counts them as `tuned` does. In one loop, a scenario
// with branches would keep the compiler from vectorising the generator too. A subsequence is
// serial, so each vector lane takes one of its own, as each GPU thread does.
//
// The vector units bound it: 16 snowballs take some 80 instructions, of which 34 make the words, 11
// are Philox's, 12 cut out the uniforms and 25 run the trial.
template <typename Counter>
HOST_INLINE uint32_t makeAndCount(InstructionSet instructions, uint64_t seed, uint64_t group,
                                  Counter& counter) {
  alignas(64) uint32_t tables[kWordsPerTrial * kStripSize];
  SamplerLanes lanes;
  lanes.startGroup(seed, group);
  uint32_t hits = 0;
  for (uint32_t first = 0; first < kTrialsPerSubsequence; first += kStepsInStrip) {
    for (uint32_t step = 0; step < kStepsInStrip; ++step) {
      uint32_t* row = &tables[uint64_t{step} * kSubsequencesPerGroup];
      if (!kIsLightTrial) lanes.nextTables(first + step, row, kStripSize);
      for (uint32_t lane = 0; kIsLightTrial && lane < kSubsequencesPerGroup; ++lane)
        store(lanes.next(lane, first + step).at, row + lane, kStripSize);
    }
    hits += hitsInStrip(instructions, tables, kStripSize, counter);
  }
  return hits;
}

template <typename Counter>
uint64_t hitsInGroups(Cpu cpu, uint64_t seed, Range groups, Counter& counter) {
  const auto count = [&](uint64_t group) MC_INLINED {
    return makeAndCount(cpu.instructions, seed, group, counter);
  };
  return balancedSum(cpu, groups, [&](Range share) MC_INLINED { return sumOfEach(share, count); });
}

}  // namespace mc
