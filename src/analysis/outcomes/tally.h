// The tally of all the trials, and the figures that come from it.
#pragma once

#include <vector>

#include "../../stats/intervals.h"
#include "sampling.h"

namespace mc {
namespace outcomes {

struct SlotCount {
  uint64_t trials;
  uint64_t hits;
};

SlotCount countIn(const Totals& totals, int slot);

// Of the whole histogram, with the trials beyond it or with no value.
SlotCount countOfAll(const Totals& totals);

// What is known after some of the trials.
struct Checkpoint {
  HitCount count;
  Estimate mean;
};

struct Tally {
  Totals totals;
  std::vector<Checkpoint> checkpoints;  // the last is after all of them
  Estimate deviation;
  Estimate noValue;

  // Whether a few trials carry the variance, which so keeps jumping as more come.
  bool hasLongTail;
};

Tally tallyTrials(const Reduce& reduce, Sampling sampling, const TallyReducer& reducer);

}  // namespace outcomes
}  // namespace mc
