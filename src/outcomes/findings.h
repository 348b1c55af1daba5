// All that `make outcomes` finds, and the order in which it finds it.
#pragma once

#include <string>
#include <vector>

#include "percentiles.h"
#include "sensitivity.h"
#include "tally.h"

namespace mc {
namespace outcomes {

struct Sensitivity {
  Measure measure;
  uint64_t pairs;
  std::vector<FactorIndices> indices;  // empty if there are none, and a note says why
};

struct Statistic {
  std::string name;
  Figure figure;
};

struct Findings {
  Sampling sampling;
  Percentiles percentiles;
  Axis axis;
  Tally tally;
  Sensitivity sensitivity;
  std::vector<std::string> notes;  // whole sentences: why a figure is missing or may not hold

  const Figure& mean() const { return tally.checkpoints.back().mean; }
  const Figure& probability() const { return tally.checkpoints.back().probability; }

  // The mean, the deviation and the percentiles.
  std::vector<Statistic> statisticsOfValue() const;
};

// The percentiles come first, since they give the tally its axis and its centre.
TallyPass tallyPassFor(const Percentiles& percentiles, const Model& model);

Findings findOutcomes(Runner& runner, Sampling sampling, const Model& model);

// About how many times that evaluates the scenario.
double workOfOutcomes(Sampling sampling, const Model& model);

}  // namespace outcomes
}  // namespace mc
