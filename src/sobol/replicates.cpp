#include "replicates.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../study/failure.h"

namespace mc {
namespace {

constexpr double kPi = 3.14159265358979323846;

// The share of Student's distribution within t = sqrt(degrees) tan(angle) of zero. For whole
// degrees it is a finite sum (Abramowitz and Stegun, 26.7.3 and 26.7.4).
double shareWithin(double angle, int degrees) {
  const bool odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double term = odd ? cosine : 1;
  double sum = 0;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / kPi : std::sin(angle) * sum;
}

uint64_t pointsBefore(uint64_t trial, int replicate) {
  const uint64_t earlier = static_cast<uint64_t>(replicate);
  if (trial < kReplicates) return earlier < trial ? 1 : 0;
  const uint64_t each = roundSobolTrials(trial) / kReplicates;
  const uint64_t turnBegins = (kReplicates + earlier) * each;
  return each + (trial < turnBegins ? 0 : std::min(trial - turnBegins, each));
}

}  // namespace

const char* nameOf(Method method) {
  switch (method) {
    case Method::Plain:
      return "plain";
    case Method::Sobol:
      return "sobol";
  }
  fail("a method has no name");
}

Method methodNamed(const std::string& name) {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    if (name == nameOf(method)) return method;
  }
  fail("METHOD must be plain or sobol, not '%s'", name.c_str());
}

std::uint64_t roundSobolTrials(std::uint64_t wanted) {
  std::uint64_t trials = kReplicates;
  while (trials <= wanted / 2) trials *= 2;
  return trials;
}

Range pointsOf(int replicate, Range trials) {
  return {pointsBefore(trials.begin, replicate), pointsBefore(trials.end, replicate)};
}

double studentT(int degrees, double outside) {
  double below = 0;
  double above = kPi / 2;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (below + above) / 2;
    (1 - shareWithin(middle, degrees) > outside ? below : above) = middle;
  }
  return std::sqrt(degrees) * std::tan(above);
}

MeanOfReplicates meanOfReplicates(const std::vector<double>& values) {
  const int count = static_cast<int>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double standardError = std::sqrt(squares / (count - 1) / count);
  return {mean, standardError, studentT(count - 1) * standardError};
}

}  // namespace mc
