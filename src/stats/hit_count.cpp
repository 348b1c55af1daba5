#include "hit_count.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace mc {

HitCount::HitCount(std::vector<std::uint64_t> byReplicate, std::uint64_t trials)
    : byReplicate_(std::move(byReplicate)), trials_(trials) {}

std::uint64_t HitCount::hits() const {
  return std::accumulate(byReplicate_.begin(), byReplicate_.end(), std::uint64_t{0});
}

Estimate HitCount::estimate() const {
  if (isBinomial()) return wilsonInterval(proportion(), trials_);
  const Estimate whole = giveOrTake(proportion(), halfWidth());
  return {whole.value, std::max(whole.low, 0.0), std::min(whole.high, 1.0)};
}

// Replicates that all agree, as on no hits at all, do not make an answer certain: a few hits more
// or fewer may just not have turned up. So it is never narrower than Wilson's interval for no hits.
double HitCount::halfWidth() const {
  if (isBinomial()) return wilsonInterval(proportion(), trials_).halfWidth();
  const double trials = static_cast<double>(trials_);
  std::vector<double> proportions;
  proportions.reserve(byReplicate_.size());
  for (const std::uint64_t hits : byReplicate_) {
    proportions.push_back(static_cast<double>(hits) * (degreesOfFreedom() + 1) / trials);
  }
  return std::max(halfWidthOfMean(proportions), kZ95 * kZ95 / trials);
}

double HitCount::standardErrorAt(double probability) const {
  return isBinomial() ? std::sqrt(probability * (1 - probability) / static_cast<double>(trials_))
                      : halfWidth() / studentT(degreesOfFreedom());
}

bool HitCount::couldComeFrom(double probability) const {
  const double falseAlarmRate = 1e-9;
  const double distance = std::fabs(proportion() - probability);
  const double error = standardErrorAt(probability);
  if (!isBinomial()) return distance <= studentT(degreesOfFreedom(), falseAlarmRate) * error;

  // Bernstein's inequality. Unlike a count of sigmas, it holds where hits are far from normal.
  const double logOdds = std::log(2 / falseAlarmRate);
  const double skew = logOdds / 3 / static_cast<double>(trials_);
  return distance <= skew + std::sqrt(skew * skew + 2 * logOdds * error * error);
}

}  // namespace mc
