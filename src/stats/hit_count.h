// What a count of hits says of a probability. Every command takes its interval and its test here.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "intervals.h"

namespace mc {

// Importance sampling counts hits by their weights: those of class c weigh 2^(c - 127) each.
constexpr std::uint32_t kWeightClasses = 136;
double weightOfClass(std::uint32_t weightClass);

// Either independent trials, whose hits are binomial, or several independent replicates of equally
// many trials. A replicate's own trials need not be independent, as quasi-Monte Carlo's are not, so
// only the scatter among replicates shows the error. Or else independent trials with weights.
class HitCount {
 public:
  HitCount(std::uint64_t hits, std::uint64_t trials) : counters_{hits}, trials_(trials) {}

  HitCount(std::vector<std::uint64_t> byReplicate, std::uint64_t trials)
      : counters_(std::move(byReplicate)), trials_(trials) {}

  static HitCount weighted(std::vector<std::uint64_t> byClass, std::uint64_t trials) {
    HitCount count(std::move(byClass), trials);
    count.isWeighted_ = true;
    return count;
  }

  std::uint64_t hits() const {
    return std::accumulate(counters_.begin(), counters_.end(), std::uint64_t{0});
  }

  std::uint64_t trials() const { return trials_; }

  double proportion() const {
    if (isWeighted_) return std::min(meanOfPower(1), 1.0);
    return static_cast<double>(hits()) / static_cast<double>(trials_);
  }

  bool isBinomial() const { return counters_.size() == 1; }
  const char* intervalName() const {
    return isWeighted_ ? "Wald" : isBinomial() ? "Wilson" : "Student";
  }

  // Widens the interval by a bias that no number of trials would lessen, if it matters.
  void allowFor(double bias) { bias_ += bias; }
  double allowance() const { return bias_ > 0 && matters(bias_, halfWidth()) ? bias_ : 0; }
  double widenedHalfWidth() const { return halfWidth() + allowance(); }

  Estimate estimate() const {
    const Estimate byChance = isBinomial() ? wilsonInterval(proportion(), trials_)
                                           : giveOrTake(proportion(), halfWidth());
    return {byChance.value, std::max(byChance.low - allowance(), 0.0),
            std::min(byChance.high + allowance(), 1.0)};
  }

  // Of chance alone, and before the interval is cut off at 0 and 1.
  double halfWidth() const;

  // Were that the true probability. A binomial count's own would be 0 with no hits.
  double standardErrorAt(double probability) const;

  // False for the true probability less than once in 1e9 tries, however few the trials or hits.
  bool couldComeFrom(double probability) const;

  // Whether so few weights make up their variance that it, and so the interval, cannot be trusted.
  // By the effective sample size for a variance (A. Owen, "Monte Carlo theory, methods and
  // examples", chapter 9). Where the true variance is infinite, it stays at a few however many
  // trials there are.
  bool hasHeavyTail() const {
    const double leastEffectiveSize = 25;
    return isWeighted_ && static_cast<double>(trials_) * std::pow(meanOfPower(2), 2) <=
                              leastEffectiveSize * meanOfPower(4);
  }

 private:
  int degreesOfFreedom() const { return static_cast<int>(counters_.size()) - 1; }
  double meanOfPower(int power) const;  // of the weight, which for a miss is 0

  std::vector<std::uint64_t> counters_;
  std::uint64_t trials_;
  bool isWeighted_ = false;
  double bias_ = 0;
};

}  // namespace mc
