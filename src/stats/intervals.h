// Confidence intervals, each written once. All are at 95%.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace mc {

// The normal value with 2.5% of the distribution above it.
constexpr double kZ95 = 1.959964;

// For a value or an end that the trials cannot give. It is written as an empty field.
constexpr double kNotKnown = std::numeric_limits<double>::quiet_NaN();

struct Estimate {
  double value;
  double low;
  double high;

  double halfWidth() const { return (high - low) / 2; }
};

constexpr Estimate kNoEstimate = {kNotKnown, kNotKnown, kNotKnown};

inline Estimate giveOrTake(double value, double halfWidth) {
  return {value, value - halfWidth, value + halfWidth};
}

inline Estimate atLeast(double halfWidth, Estimate estimate) {
  return estimate.halfWidth() < halfWidth ? giveOrTake(estimate.value, halfWidth) : estimate;
}

// A bias under a fifth of the half-width is left out: the interval still holds 93% of times.
inline bool matters(double bias, double halfWidth) { return bias > halfWidth / 5; }

// Wider by a bias that could lie either way. An endless one leaves no interval.
inline Estimate allowingFor(double bias, Estimate estimate) {
  if (bias == std::numeric_limits<double>::infinity())
    return {estimate.value, kNotKnown, kNotKnown};
  return matters(bias, estimate.halfWidth())
             ? Estimate{estimate.value, estimate.low - bias, estimate.high + bias}
             : estimate;
}

// Wilson's interval (1927) for a proportion. It stays sound with few trials or no hits.
Estimate wilsonInterval(double proportion, std::uint64_t trials);

// The value of Student's t that is exceeded, either way, with probability `outside`.
double studentT(int degrees, double outside = 0.05);

// Student's interval for the mean of two or more independent values.
double halfWidthOfMean(const std::vector<double>& values);

using Sums = std::vector<double>;

// A statistic of all the independent parts' sums together. Its interval comes from how far it moves
// as each part is left out in turn: the jackknife of Quenouille and Tukey.
Estimate jackknife(const std::vector<Sums>& parts,
                   const std::function<double(const Sums&)>& statistic);

// "0.22491 (95% interval 0.22451 to 0.22531)": with two digits of its half-width, and no more.
std::string inWords(Estimate estimate);
int digitsSupportedBy(Estimate estimate);

// How many significant digits it takes to tell numbers of this size apart by `step`; at most 15.
int digitsToShow(double size, double step);

}  // namespace mc
