#include "answer.h"

#include <algorithm>
#include <cmath>

#include "../study/checks.h"
#include "../study/failure.h"
#include "../study/statistics.h"

namespace mc {
namespace {

double shareOfHits(const Tally& tally) {
  return static_cast<double>(sumOf(tally.hits)) / static_cast<double>(tally.reached);
}

Answer wilsonAnswer(const Tally& tally) {
  const double probability = shareOfHits(tally);
  const Confidence interval = wilsonInterval(probability, tally.reached);
  const double halfWidth = (interval.high - interval.low) / 2;
  return {probability, interval.low, interval.high, halfWidth, halfWidth / kZ95};
}

bool fitsBinomial(const Tally& tally, const Expectation& expected) {
  return isPlausible(sumOf(tally.hits), tally.reached, expected);
}

uint64_t asWanted(uint64_t trials) { return trials; }

// Replicates that all agree, as on no hits at all, do not make an answer certain: a few hits more
// or fewer may just not have turned up. So it is never narrower than Wilson's interval for no hits.
Answer studentAnswer(const Tally& tally) {
  const double trials = static_cast<double>(tally.reached);
  std::vector<double> shares;
  for (const uint64_t hits : tally.hits) {
    shares.push_back(static_cast<double>(hits) * kReplicates / trials);
  }
  const double halfWidth = std::max(meanOfReplicates(shares).halfWidth, kZ95 * kZ95 / trials);
  const double probability = shareOfHits(tally);
  return {probability, std::max(probability - halfWidth, 0.0),
          std::min(probability + halfWidth, 1.0), halfWidth, halfWidth / studentT(kReplicates - 1)};
}

bool fitsReplicates(const Tally& tally, const Expectation& expected) {
  const Answer answer = studentAnswer(tally);
  return std::fabs(answer.probability - expected.probability) <=
         expected.tolerance + studentT(kReplicates - 1, 1e-9) * answer.standardError;
}

}  // namespace

Tally joined(const Tally& earlier, const Tally& later) {
  Tally both = {later.reached, earlier.seconds + later.seconds, earlier.hits};
  for (size_t replicate = 0; replicate < both.hits.size(); ++replicate) {
    both.hits[replicate] += later.hits.at(replicate);
  }
  return both;
}

const Rules& rulesOf(Method method) {
  static const Rules plain = {1, "Wilson", wilsonAnswer, fitsBinomial, asWanted, 32, 0.5, 0.5};
  static const Rules sobol = {kReplicates,      "Student", studentAnswer, fitsReplicates,
                              roundSobolTrials, 1,         0.6,           1};
  switch (method) {
    case Method::Plain:
      return plain;
    case Method::Sobol:
      return sobol;
  }
  fail("a method has no rules");
}

void requireNearReference(const std::string& subject, Method method, const Tally& fromFirstTrial,
                          const Expectation& expected) {
  if (rulesOf(method).isPlausible(fromFirstTrial, expected)) return;
  fail("the check failed: %s a probability of %.9g, too far from the %s, %.9g, to be chance",
       subject.c_str(), shareOfHits(fromFirstTrial), nameOf(expected.basis), expected.probability);
}

}  // namespace mc
