// What a reducer has added up so far.
#pragma once

#include "../stats/hit_count.h"
#include "task.h"

namespace mc {

struct Totals {
  uint64_t reached;  // the first trial that is not in them
  double seconds;    // of counting; NaN if not known
  std::vector<uint64_t> counters;
  std::vector<double> sums;

  // Both take trials that follow.
  void add(const Totals& later);
  void add(const PartialSums& later);

  // For HitReducer's, when they start at trial 0.
  HitCount hitCount() const { return {counters, reached}; }
};

Totals emptyTotals(const Task& task);
Totals totalOf(const std::vector<Totals>& parts);

// "REACHED SECONDS COUNTER... SUM...", with every bit of each sum. The parser fails unless the line
// has as many of each as `like`.
std::string textOf(const Totals& totals);
Totals parseTotals(const std::string& line, const Totals& like);

}  // namespace mc
