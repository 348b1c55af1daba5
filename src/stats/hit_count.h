// What a count of hits says of a probability. Every command takes its interval and its test here.
#pragma once

#include "intervals.h"

namespace mc {

// Either independent trials, whose hits are binomial, or several independent replicates of equally
// many trials. A replicate's own trials need not be independent, as quasi-Monte Carlo's are not, so
// only the scatter among replicates shows the error.
class HitCount {
 public:
  HitCount(std::uint64_t hits, std::uint64_t trials) : byReplicate_{hits}, trials_(trials) {}
  HitCount(std::vector<std::uint64_t> byReplicate, std::uint64_t trials);

  std::uint64_t hits() const;
  std::uint64_t trials() const { return trials_; }
  double proportion() const { return static_cast<double>(hits()) / static_cast<double>(trials_); }

  bool isBinomial() const { return byReplicate_.size() == 1; }
  const char* intervalName() const { return isBinomial() ? "Wilson" : "Student"; }
  Estimate estimate() const;

  // Before the interval is cut off at 0 and 1.
  double halfWidth() const;

  // Were that the true probability. A binomial count's own would be 0 with no hits.
  double standardErrorAt(double probability) const;

  // False for the true probability less than once in 1e9 tries, however few the trials or hits.
  bool couldComeFrom(double probability) const;

 private:
  int degreesOfFreedom() const { return static_cast<int>(byReplicate_.size()) - 1; }

  std::vector<std::uint64_t> byReplicate_;
  std::uint64_t trials_;
};

}  // namespace mc
