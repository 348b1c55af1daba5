// The counters behind `make outcomes`, and which of them a trial adds to.
#pragma once

#include "../trial/trial.h"

namespace mc {

// A slot is a pair of counters: misses, then hits. The histogram's come first, then each input's.
constexpr int kHistogramBins = 100;
constexpr int kSlotBelow = kHistogramBins;
constexpr int kSlotAbove = kHistogramBins + 1;
constexpr int kSlotNoValue = kHistogramBins + 2;
constexpr int kHistogramSlots = kHistogramBins + 3;
constexpr int kBandsPerInput = 32;
constexpr int kCounterCount = 2 * (kHistogramSlots + kFieldCount * kBandsPerInput);

PORTABLE int slotOfBand(int field, int band) {
  return kHistogramSlots + field * kBandsPerInput + band;
}

struct HistogramAxis {
  float low;
  float binsPerUnit;

  PORTABLE int slotOf(float value) const {
    const float place = (value - low) * binsPerUnit;
    if (place != place) return kSlotNoValue;
    if (place < 0) return kSlotBelow;
    return place < kHistogramBins ? static_cast<int>(place) : kSlotAbove;
  }
};

// A visitor for forEachTrial. `increment` is given the number of each counter to add one to.
template <typename Increment>
struct TrialTally {
  HistogramAxis axis;
  Increment increment;

  PORTABLE void operator()(uint64_t /*trial*/, const Words& words) const {
    const Outcome outcome = outcomeOf(valuesOf(words));
    const int hit = outcome.hit() ? 1 : 0;
    increment(2 * axis.slotOf(outcome.value()) + hit);
    MC_UNROLL
    for (int field = 0; field != kFieldCount; ++field) {
      // Bands are cut in the random number, so each is as likely as the next for any distribution.
      const int band = static_cast<int>((cellMidpoint(words, field) - 1) * (2 * kBandsPerInput));
      increment(2 * slotOfBand(field, band) + hit);
    }
  }
};

}  // namespace mc
