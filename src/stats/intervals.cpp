#include "intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../util/text.h"

namespace mc {
namespace {

// The share of Student's distribution within t = sqrt(degrees) tan(angle) of zero. For whole
// degrees it is a finite sum (Abramowitz and Stegun, 26.7.3 and 26.7.4).
double studentShareWithin(double angle, int degrees) {
  const bool odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double term = odd ? cosine : 1;
  double sum = 0;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / M_PI : std::sin(angle) * sum;
}

Sums sumWithout(const std::vector<Sums>& parts, const Sums* leftOut) {
  Sums total(parts.front().size());
  for (const Sums& part : parts) {
    if (&part == leftOut) continue;
    for (size_t at = 0; at < total.size(); ++at) total[at] += part[at];
  }
  return total;
}

}  // namespace

Estimate wilsonInterval(double proportion, std::uint64_t trials) {
  const double z2 = kZ95 * kZ95 / static_cast<double>(trials);
  const double middle = (proportion + z2 / 2) / (1 + z2);
  const double reach = std::sqrt(z2 * proportion * (1 - proportion) + z2 * z2 / 4) / (1 + z2);
  return {proportion, proportion == 0 ? 0 : middle - reach, proportion == 1 ? 1 : middle + reach};
}

double studentT(int degrees, double outside) {
  double below = 0;
  double above = M_PI / 2;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (below + above) / 2;
    (1 - studentShareWithin(middle, degrees) > outside ? below : above) = middle;
  }
  return std::sqrt(degrees) * std::tan(above);
}

double halfWidthOfMean(const std::vector<double>& values) {
  const int count = static_cast<int>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return studentT(count - 1) * std::sqrt(squares / (count - 1) / count);
}

Estimate jackknife(const std::vector<Sums>& parts,
                   const std::function<double(const Sums&)>& statistic) {
  const double whole = statistic(sumWithout(parts, nullptr));
  const double others = static_cast<double>(parts.size() - 1);
  const auto influenceOf = [&](const Sums& part) {
    return others * (whole - statistic(sumWithout(parts, &part)));
  };
  return giveOrTake(whole, halfWidthOfMean(mapped(parts, influenceOf)));
}

int digitsToShow(double size, double step) {
  const double digits = std::floor(std::log10(std::fabs(size))) - std::floor(std::log10(step)) + 1;
  return std::isfinite(digits) ? static_cast<int>(std::min(std::max(digits, 1.0), 15.0)) : 1;
}

int digitsSupportedBy(Estimate estimate) {
  const double size = std::max(std::fabs(estimate.low), std::fabs(estimate.high));
  return estimate.halfWidth() > 0 ? std::max(2, digitsToShow(size, estimate.halfWidth() / 10)) : 7;
}

std::string inWords(Estimate estimate) {
  const int digits = digitsSupportedBy(estimate);
  return format("%.*g (95%% interval %.*g to %.*g)", digits, estimate.value, digits, estimate.low,
                digits, estimate.high);
}

}  // namespace mc
