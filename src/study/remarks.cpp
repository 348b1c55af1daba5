#include "remarks.h"

#include <cmath>

#include "checks.h"
#include "statistics.h"
#include "text.h"

namespace mc {
namespace {

// A right result lies farther out about once in 16,000 runs.
constexpr double kRemarkableErrors = 4;

std::vector<std::string> remarksGiven(const Expectation& expected, const Accuracy& accuracy,
                                      double probability, double halfWidth, double standardError) {
  std::vector<std::string> remarks;
  const bool hasReference = expected.basis != Basis::None;
  const double gap = std::fabs(probability - expected.probability);
  const bool isFar = hasReference && gap - accuracy.ofReference > kRemarkableErrors * standardError;
  if (isFar) {
    remarks.push_back(format(
        "The result, %.9g, is %.2g from the scenario's %s, %.9g: more than 4 standard errors "
        "(of %.2g each).",
        probability, gap, nameOf(expected.basis), expected.probability, standardError));
  }
  // A reference that is fine enough shows what the resolution did, so a bound would add nothing.
  const bool isConfirmed = hasReference && !isFar && accuracy.ofReference <= halfWidth;
  if (accuracy.ofInputs > halfWidth && !isConfirmed) {
    remarks.push_back(
        format("The inputs' resolution could move the probability by %.2g, which is "
               "more than its interval. %s",
               accuracy.ofInputs, accuracy.cause.c_str()));
  }
  return remarks;
}

}  // namespace

Accuracy accuracyIn(const Row& facts) {
  const bool recorded = !facts["reference_accuracy"].empty();
  return {facts.number(recorded ? "reference_accuracy" : "reference_tolerance"),
          facts.number("resolution"), facts["resolution_cause"]};
}

std::vector<std::string> remarksOn(const Expectation& expected, const Accuracy& accuracy,
                                   double probability, double halfWidth) {
  return remarksGiven(expected, accuracy, probability, halfWidth, halfWidth / kZ95);
}

// The standard error is that of the nearest probability that the reference allows: the count's own
// would be 0 with no hits.
std::vector<std::string> remarksOnCount(const Expectation& expected, const Accuracy& accuracy,
                                        std::uint64_t hits, std::uint64_t trials) {
  const double n = static_cast<double>(trials);
  const double seen = static_cast<double>(hits) / n;
  const double p = nearestWithin(expected.probability, accuracy.ofReference, seen);
  const Confidence interval = wilsonInterval(seen, trials);
  return remarksGiven(expected, accuracy, seen, (interval.high - interval.low) / 2,
                      std::sqrt(p * (1 - p) / n));
}

}  // namespace mc
