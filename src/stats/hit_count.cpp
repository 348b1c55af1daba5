#include "hit_count.h"

#include "../util/containers.h"

namespace mc {

double weightOfClass(std::uint32_t weightClass) {
  return std::ldexp(1.0, static_cast<int>(weightClass) - 127);
}

double HitCount::meanOfPower(int power) const {
  double sum = 0;
  for (std::uint32_t at = 0; at < counters_.size(); ++at) {
    sum += static_cast<double>(counters_[at]) * std::pow(weightOfClass(at), power);
  }
  return sum / static_cast<double>(trials_);
}

// Replicates that all agree, as on no hits at all, do not make an answer certain: a few hits more
// or fewer may just not have turned up. So it is never narrower than Wilson's interval for no hits.
double HitCount::halfWidth() const {
  if (isBinomial()) return wilsonInterval(proportion(), trials_).halfWidth();
  const double trials = static_cast<double>(trials_);
  if (isWeighted_) {
    if (hits() == 0) return weightOfClass(kWeightClasses - 1) * kZ95 * kZ95 / trials;
    return kZ95 * standardErrorAt(proportion());
  }
  const auto shareOf = [&](double hits) { return hits * (degreesOfFreedom() + 1) / trials; };
  return std::max(halfWidthOfMean(mapped(counters_, shareOf)), kZ95 * kZ95 / trials);
}

double HitCount::standardErrorAt(double probability) const {
  if (isWeighted_) {
    const double variance = std::max(meanOfPower(2) - std::pow(meanOfPower(1), 2), 0.0);
    return std::sqrt(variance / static_cast<double>(trials_));
  }
  return isBinomial() ? std::sqrt(probability * (1 - probability) / static_cast<double>(trials_))
                      : halfWidth() / studentT(degreesOfFreedom());
}

bool HitCount::couldComeFrom(double probability) const {
  const double falseAlarmRate = 1e-9;
  const double distance = std::fabs(proportion() - probability);
  const double error = standardErrorAt(probability);
  if (hasHeavyTail()) return true;
  if (!isBinomial()) return distance <= studentT(degreesOfFreedom(), falseAlarmRate) * error;

  // Bernstein's inequality. Unlike a count of sigmas, it holds where hits are far from normal.
  const double logOdds = std::log(2 / falseAlarmRate);
  const double skew = logOdds / 3 / static_cast<double>(trials_);
  return distance <= skew + std::sqrt(skew * skew + 2 * logOdds * error * error);
}

}  // namespace mc
