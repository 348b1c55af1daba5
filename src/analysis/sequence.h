// What a sampling method gives the engine. methods/NAME.h defines, in the namespace mc::NAME:
//
//   struct Sequence {                                          // it is copied to a GPU as bytes
//     Sequence(uint64_t seed, uint32_t replicate, Side side);
//     struct Cursor {                                          // over one subsequence of 32 trials
//       PORTABLE Cursor(const Sequence& sequence, uint64_t subsequence);
//       PORTABLE Uniforms next(uint32_t step);                 // called with 0, 1, 2 and so on
//     };
//   };
//
// That is enough for every command on every processor. For speed, a method may also overload
// drawGroup and countOnCpu below, and launchCount in worker/gpu_counter.cuh.
//
// methods/importance.h is not of this form: its trials have weights, and are not uniform.
#pragma once

#include <vector>

#include "../sampling/replicates.h"
#include "../sampling/rng.h"
#include "../util/parallel.h"
#include "task.h"

namespace mc {

static_assert(kLanes == kSubsequencesPerGroup, "a group has a subsequence for each lane");
static_assert(kMaxInputs <= PairReducer::kMaxInputs, "every input needs its factor");
static_assert(counterOfSlot(slotOfBand(kMaxInputs, 0), false) <= kMaxCounters, "and its bands");

// Every sequence of a seed, each at its sequenceOf().
template <typename Sequence>
std::vector<Sequence> sequencesOf(uint64_t seed) {
  std::vector<Sequence> sequences;
  for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
    for (const Side side : {Side::A, Side::B}) sequences.emplace_back(seed, replicate, side);
  }
  return sequences;
}

// Into a group's tables, which worker/cpu_processor.h lays out.
PORTABLE void storeUniforms(const Uniforms& uniforms, uint32_t lane, uint32_t step,
                            uint32_t* tables) {
  const uint64_t at = uint64_t{step} * kLanes + lane;
  MC_UNROLL
  for (int dimension = 0; dimension != kDimensionCount; ++dimension) {
    tables[dimension * kTrialsPerGroup + at] = bitsOfFloat(uniforms.midpoint[dimension]);
  }
  if (kHasTails) tables[kDimensionCount * kTrialsPerGroup + at] = uniforms.tailWord;
}

template <typename Sequence>
PORTABLE void drawGroup(const Sequence& sequence, uint64_t group, uint32_t* __restrict__ tables) {
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    typename Sequence::Cursor cursor(sequence, group * kLanes + lane);
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
      storeUniforms(cursor.next(step), lane, step, tables);
    }
  }
}

template <typename Sequence, typename Visit>
HOST_INLINE void forEachTrialOf(const Sequence& sequence, Range trials, const Visit& visit) {
  for (uint64_t trial = trials.begin - trials.begin % kTrialsPerSubsequence; trial < trials.end;) {
    typename Sequence::Cursor cursor(sequence, trial / kTrialsPerSubsequence);
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step, ++trial) {
      const Uniforms uniforms = cursor.next(step);
      if (trial >= trials.begin && trial < trials.end) visit(uniforms);
    }
  }
}

template <typename Sequence>
HOST_INLINE uint64_t hitsAmong(const Sequence& sequence, Range trials) {
  uint64_t hits = 0;
  forEachTrialOf(sequence, trials, [&](const Uniforms& trial) MC_INLINED { hits += isHit(trial); });
  return hits;
}

// One trial after another: what every faster count is checked against.
template <typename Sequence>
uint64_t countInOrder(Cpu cpu, const Sequence& sequence, Range trials) {
  if (trials.size() < kTrialsPerGroup) cpu.threads = 1;
  const auto count = [&](Range share) MC_INLINED { return hitsAmong(sequence, share); };
  return trials.size() == 0 ? 0 : parallelSum(cpu, trials, count);
}

template <typename Sequence>
uint64_t countOnCpu(Cpu cpu, const Sequence& sequence, Range trials) {
  return countInOrder(cpu, sequence, trials);
}

}  // namespace mc
