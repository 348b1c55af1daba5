#include <cmath>

#include "../../util/text.h"
#include "findings.h"

namespace mc {
namespace outcomes {
namespace {

void withdraw(Estimate& estimate) { estimate.low = estimate.high = kNotKnown; }

// The mean, and the shortfalls. Gives whether any was changed.
bool widenMeans(double bias, Findings& findings) {
  bool isChanged = false;
  const auto widen = [&](Estimate& estimate, double by) {
    const double before = estimate.halfWidth();
    estimate = allowingFor(by, estimate);
    isChanged = isChanged || (!std::isnan(before) && estimate.halfWidth() != before);
  };
  widen(findings.tally.checkpoints.back().mean, bias);
  for (Checkpoint& earlier : findings.tally.checkpoints) {
    if (std::isinf(bias)) withdraw(earlier.mean);
  }
  for (auto& entry : findings.shortfalls) widen(entry.second, bias / (1 - entry.first / 100));
  return isChanged;
}

bool widenDeviation(double biasOfVariance, Estimate& deviation) {
  const Estimate variance = {std::pow(deviation.value, 2), std::pow(deviation.low, 2),
                             std::pow(deviation.high, 2)};
  const Estimate wider = allowingFor(biasOfVariance, variance);
  if (std::isnan(variance.halfWidth()) || wider.halfWidth() == variance.halfWidth()) return false;
  deviation = {deviation.value, wider.low < 0 ? 0 : std::sqrt(wider.low), std::sqrt(wider.high)};
  return true;
}

void widenPercentiles(const Unseen& unseen, Findings& findings) {
  for (auto& entry : findings.percentiles.byPercent) {
    if (matters(unseen.ofPercentiles, entry.second.halfWidth()))
      addOnce("The percentiles' intervals are widened. " + unseen.causeInFloats,
              findings.notes[Topic::Value]);
    entry.second = allowingFor(unseen.ofPercentiles, entry.second);
  }
  for (auto& entry : findings.shortfalls)
    entry.second = allowingFor(unseen.ofPercentiles, entry.second);
}

// Had they been worked out, they might have had any value that the other trials have.
void allowForAccidents(bool hasHit, Findings& findings) {
  const SlotCount accidents = countIn(findings.tally.totals, kSlotAccidents);
  const uint64_t inDoubt = accidents.trials - accidents.hits;
  if (accidents.hits > 0) {
    findings.notes[Topic::Probability].push_back(format(
        "%" PRIu64 " hits have a value that is NaN. The scenario calls them hits, so they count.",
        accidents.hits));
  }
  if (inDoubt == 0) return;
  findings.notes[Topic::Value].push_back(
      format("The formula's value is NaN or infinite in %" PRIu64
             " trials. Each interval allows for them, or else is not given.",
             inDoubt));
  const double share = static_cast<double>(inDoubt) / static_cast<double>(findings.sampling.trials);
  const double range = findings.percentiles.greatest - findings.percentiles.least;
  HitCount& count = findings.tally.checkpoints.back().count;
  count.allowFor(share);
  findings.failsByAccident =
      !(share * range <= findings.mean().halfWidth()) || (hasHit && share > count.halfWidth());
  widenMeans(findings.failsByAccident ? HUGE_VAL : share * range, findings);
  widenDeviation(findings.failsByAccident ? HUGE_VAL : share * range * range,
                 findings.tally.deviation);

  // A percentile's interval reaches about the root of the number of values beyond it, twice over.
  for (auto& entry : findings.percentiles.byPercent) {
    const double beyond = std::min(entry.first, 100 - entry.first) / 100 *
                          static_cast<double>(findings.percentiles.valueCount);
    if (findings.failsByAccident || static_cast<double>(inDoubt) > std::sqrt(beyond) / 2)
      withdraw(entry.second);
  }
}

}  // namespace

void makeAllowances(const Unseen& unseen, bool hasHit, Findings& findings) {
  allowForAccidents(hasHit, findings);
  widenPercentiles(unseen, findings);
  Strings& notes = findings.notes[Topic::Value];
  const bool movesMean = widenMeans(unseen.ofMean, findings);
  const bool movesDeviation = widenDeviation(unseen.ofVariance, findings.tally.deviation);
  if (movesMean || movesDeviation) {
    const bool isEndless = std::isinf(unseen.ofVariance);
    notes.push_back(
        format("%s %s",
               std::isinf(unseen.ofMean)
                   ? "The mean and the deviation may be infinite, so they have no intervals."
               : isEndless ? "The deviation may be infinite, so it has no interval."
                           : "Intervals of the mean, the deviation or the shortfalls are widened, "
                             "for values that no trial reached.",
               unseen.cause.c_str()));
  }
  if (!findings.tally.hasLongTail || std::isinf(unseen.ofMean)) return;
  widenMeans(HUGE_VAL, findings);
  withdraw(findings.tally.deviation);
  notes.emplace_back(
      "The value has a long tail: a few trials carry its variance, so the mean and the deviation "
      "have no intervals. The percentiles hold, and more TRIALS may settle the rest.");
}

}  // namespace outcomes
}  // namespace mc
