// The percentiles of the trials that have a value, with their intervals.
#pragma once

#include <map>
#include <vector>

#include "../../stats/intervals.h"
#include "sampling.h"

namespace mc {
namespace outcomes {

constexpr int kPercents[] = {1, 5, 10, 50, 90, 95, 99};

struct Percentiles {
  uint64_t valueCount;
  double least;
  double greatest;
  std::map<int, Estimate> byPercent;

  const Estimate& at(int percent) const { return byPercent.at(percent); }

  // The least value, each percentile and the greatest, in order.
  std::vector<double> marks() const;
};

// A percentile is the least value with that share of the values at or below it.
uint64_t rankOfPercentile(int percent, uint64_t valueCount);

// How far apart floats of this size are.
double floatSpacingAt(double value);

Percentiles findPercentiles(const Reduce& reduce, Sampling sampling);

// How many times that evaluates the scenario, give or take a pass.
double workOfPercentiles(Sampling sampling);

}  // namespace outcomes
}  // namespace mc
