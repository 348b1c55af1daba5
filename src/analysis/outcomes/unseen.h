// What a run's trials cannot show of the value, and so their scatter cannot allow for.
//
// A run of n trials hardly ever draws an input from beyond its outer 1/n, and never draws a uniform
// one from beyond its last stratum's middle. If the value grows quickly out there, the mean and the
// variance come out too low. So this follows each input out to its ends, with the others held at
// random values, and adds up what lies there. It also looks for jumps between two strata.
//
// Its random numbers are always the same, so nothing that it decides rests on the seed.
#pragma once

#include "../../scenario/resolution.h"

namespace mc {
namespace outcomes {

struct Unseen {
  double ofMean;      // how far it could move the mean; infinite if there may be none
  double ofVariance;  // likewise
  std::string cause;  // sentences that name the input most to blame, and the remedy

  // How far inputs that have few floats could move a percentile or a shortfall, and sentences on
  // the worst.
  double ofPercentiles;
  std::string causeInFloats;

  // Of a small sample.
  double variance;
  bool lacksValues;

  // Whether there is too much of it for shares of that variance to mean anything.
  bool swamps(double ofValues) const { return ofVariance > 0.05 * ofValues; }
};

Unseen probeValue(const std::vector<ScenarioInput>& inputs,
                  const std::function<float(const float*)>& valueAt, std::uint64_t trials);

}  // namespace outcomes
}  // namespace mc
