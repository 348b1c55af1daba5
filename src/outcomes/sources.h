// The two methods behind one face. A source is a sequence of trials, and a walk takes one run of
// it.
#pragma once

#include <vector>

#include "../sobol/replicates.h"
#include "../sobol/trials.h"
#include "processor.h"

namespace mc {
namespace outcomes {

static_assert(kLanes == kRunsPerGroup, "a group has a run for each lane");
static_assert(kMaxInputs <= PairPass::kMaxInputs, "every input needs its factor");
static_assert(counterOfSlot(slotOfBand(kMaxInputs, 0), false) <= kMaxCounters, "and its bands");

// Each sequence is a stretch of the seed's runs, as long as the most trials that a command takes.
struct PlainSource {
  uint64_t seed;
  uint64_t firstRun;

  PlainSource(uint64_t ofSeed, uint32_t replicate, Side side)
      : seed(ofSeed), firstRun(sequenceOf(replicate, side) * (kMaxTrials / kTrialsPerRun)) {}

  class Walk {
   public:
    PORTABLE Walk(const PlainSource& source, uint64_t run)
        : sampler_(source.seed, source.firstRun + run) {}

    PORTABLE Cells next(uint32_t step) { return cellsOf(sampler_.next(step)); }

   private:
    Sampler sampler_;
  };
};

// A and B are two halves of one point, which so needs twice as many dimensions as there are fields.
struct SobolSource {
  SobolTrials net;

  SobolSource(uint64_t seed, uint32_t replicate, Side side)
      : net(makeSobolTrials(seed, static_cast<int>(replicate),
                            side == Side::TrialB ? kCellCount : 0)) {}

  class Walk {
   public:
    PORTABLE Walk(const SobolSource& source, uint64_t run)
        : net_(source.net), first_(run * kTrialsPerRun), point_(net_.pointAt(first_)) {}

    PORTABLE Cells next(uint32_t step) {
      if (step > 0) net_.step(step - 1, point_);  // within a run, only the index's low bits count
      return net_.cellsAt(point_, first_ + step);
    }

   private:
    const SobolTrials& net_;
    uint64_t first_;
    SobolPoint point_;
  };
};

// Every sequence of a seed, each at its sequenceOf().
template <typename Source>
std::vector<Source> sourcesOf(uint64_t seed) {
  std::vector<Source> sources;
  for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
    for (const Side side : {Side::TrialA, Side::TrialB})
      sources.emplace_back(seed, replicate, side);
  }
  return sources;
}

}  // namespace outcomes
}  // namespace mc
