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

#include <atomic>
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

// Takes the accidents out of sums of marks, for all threads.
struct AccidentCounter {
  static constexpr Marking kMarking = Marking::EveryKind;
  std::atomic<uint64_t> nanHits{0};
  std::atomic<uint64_t> doubtful{0};

  HOST_INLINE uint32_t hitsIn(uint32_t marks) {
    if (marks != countOf(kHit, marks)) {
      nanHits += countOf(kNanHit, marks);
      doubtful += countOf(kDoubtful, marks);
    }
    return countOf(kHit, marks);
  }

  // Into one replicate's counters, which HitReducer lays out.
  void addTo(std::vector<uint64_t>& counters, uint64_t replicate, uint64_t hits) const {
    const uint64_t stride = counters.size() / kKinds;
    counters[replicate] += hits;
    counters[kNanHit * stride + replicate] += nanHits;
    counters[kDoubtful * stride + replicate] += doubtful;
  }
};

// One trial after another: what every faster count is checked against.
template <typename Sequence>
uint64_t countInOrder(Cpu cpu, const Sequence& sequence, Range trials, AccidentCounter& accidents) {
  if (trials.size() < kTrialsPerGroup) cpu.threads = 1;
  const auto count = [&](Range share) MC_INLINED {
    uint64_t hits = 0;
    forEachTrialOf(sequence, share, [&](const Uniforms& trial) MC_INLINED {
      hits += accidents.hitsIn(marksOf(valuesOf(trial)));
    });
    return hits;
  };
  return trials.size() == 0 ? 0 : parallelSum(cpu, trials, count);
}

template <typename Sequence>
uint64_t countOnCpu(Cpu cpu, const Sequence& sequence, Range trials, AccidentCounter& accidents) {
  return countInOrder(cpu, sequence, trials, accidents);
}

// The inputs of a task's only trial.
template <typename Sequence>
Values valuesOfOnly(const Task& task, uint64_t seed) {
  const uint32_t replicates = task.has<HitReducer>() ? task.reducer<HitReducer>().replicates : 1;
  Uniforms only = {};
  for (uint32_t at = 0; at < replicates; ++at) {
    forEachTrialOf(Sequence(seed, task.batch.replicate + at, Side::A),
                   pointsOf(at, replicates, task.batch.trials),
                   [&](const Uniforms& trial) { only = trial; });
  }
  return valuesOf(only);
}

}  // namespace mc
