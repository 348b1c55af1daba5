#include "findings.h"

#include <algorithm>
#include <cmath>

#include "../../util/failure.h"

namespace mc {
namespace outcomes {
namespace {

// The maths that makes an input or a value errs by about this share of a deviation, and not at
// random. Sobol points can leave a sampling error far below it.
constexpr double kMathsError = 1e-6;

// Of the distance from the centre. `power[0]` counts the values.
struct PowerSums {
  const Sums& power;

  double count() const { return power[0]; }
  double mean(int exponent = 1) const { return power[exponent] / count(); }
  double secondMoment() const { return std::max(0.0, mean(2) - mean() * mean()); }
  double variance() const {
    return count() > 1 ? secondMoment() * count() / (count() - 1) : kNotKnown;
  }

  double kurtosis() const {
    const double shift = mean();
    const double fourthMoment =
        mean(4) - shift * (4 * mean(3) - shift * (6 * mean(2) - 3 * shift * shift));
    return fourthMoment / (secondMoment() * secondMoment());
  }
};

Sums powerSumsOf(const Totals& totals) {
  Sums sums = {
      static_cast<double>(countOfAll(totals).trials - countIn(totals, kSlotNoValue).trials)};
  append(sums, totals.sums);
  return sums;
}

// A statistic of the values. One plain sequence has a formula for its standard error.
Estimate estimateOf(const std::vector<Totals>& replicates,
                    const std::function<double(PowerSums)>& statistic,
                    const std::function<double(PowerSums)>& plainError) {
  const std::vector<Sums> parts = mapped(replicates, powerSumsOf);
  if (parts.size() > 1)
    return jackknife(parts, [&](const Sums& sums) { return statistic({sums}); });

  const PowerSums all = {parts.front()};
  const int degrees = static_cast<int>(std::min(all.count() - 1, 1000.0));  // t has settled by then
  return giveOrTake(statistic(all), degrees < 1 ? kNotKnown : studentT(degrees) * plainError(all));
}

Estimate meanOf(const std::vector<Totals>& replicates, double centre) {
  const Estimate distance = estimateOf(
      replicates, [](PowerSums sums) { return sums.mean(); },
      [](PowerSums sums) { return std::sqrt(sums.variance() / sums.count()); });
  if (!std::isfinite(distance.value)) return kNoEstimate;
  const double deviation = std::sqrt(PowerSums{powerSumsOf(totalOf(replicates))}.variance());
  if (deviation == 0)
    return {centre + distance.value, kNotKnown, kNotKnown};  // a rarer value may exist
  return atLeast(kMathsError * deviation,
                 {centre + distance.value, centre + distance.low, centre + distance.high});
}

// Worked on the logarithm, so that the interval leans upwards as a deviation's error does.
Estimate deviationOf(const std::vector<Totals>& replicates) {
  const Sums all = powerSumsOf(totalOf(replicates));
  if (!std::isfinite(all[2])) return kNoEstimate;
  if (PowerSums{all}.variance() == 0) return {0, 0, kNotKnown};
  const Estimate logarithm = estimateOf(
      replicates, [](PowerSums sums) { return std::log(sums.variance()) / 2; },
      [](PowerSums sums) {
        const double count = sums.count();
        return std::sqrt((sums.kurtosis() - (count - 3) / (count - 1)) / count) / 2;
      });
  const double deviation = std::exp(logarithm.value);
  return atLeast(kMathsError * deviation,
                 {deviation, std::exp(logarithm.low), std::exp(logarithm.high)});
}

// The trials that `count` picks out, in each replicate.
HitCount countAmong(const std::vector<Totals>& replicates, uint64_t (*count)(const Totals&)) {
  return {mapped(replicates, count), countOfAll(totalOf(replicates)).trials};
}

// The variance is in effect a mean over count / kurtosis trials. A normal's kurtosis is 3 and an
// exponential's 9; one that is not finite grows with the trials.
bool hasLongTail(PowerSums sums) {
  const double usual = 20;
  const double fewTrials = 50;
  return sums.kurtosis() > std::max(usual, sums.count() / fewTrials);
}

// A replicate's points are evenly spread only in powers of two.
uint64_t checkpointAfter(uint64_t done, Sampling sampling) {
  const uint64_t next = sampling.method.hasReplicates() ? 2 * done : done + done / 5;
  return std::min(sampling.trialsPerReplicate(),
                  std::max<uint64_t>(64 / sampling.method.replicates, next));
}

}  // namespace

SlotCount countIn(const Totals& totals, int slot) {
  const uint64_t hits = totals.counters.at(counterOfSlot(slot, true));
  return {hits + totals.counters.at(counterOfSlot(slot, false)), hits};
}

SlotCount countOfAll(const Totals& totals) {
  SlotCount all = {0, 0};
  for (int slot = 0; slot < kHistogramSlots; ++slot) {
    all.trials += countIn(totals, slot).trials;
    all.hits += countIn(totals, slot).hits;
  }
  return all;
}

Tally tallyTrials(const Reduce& reduce, Sampling sampling, const TallyReducer& reducer) {
  std::vector<Totals> replicates(sampling.method.replicates);
  std::vector<Checkpoint> checkpoints;
  const auto hits = [](const Totals& totals) { return countOfAll(totals).hits; };
  for (uint64_t done = 0; done < sampling.trialsPerReplicate();) {
    const Range next = {done, checkpointAfter(done, sampling)};
    for (uint32_t replicate = 0; replicate < replicates.size(); ++replicate) {
      replicates[replicate].add(reduce(taskOf(reducer, batchOf(replicate, next))));
    }
    done = next.end;
    const SlotCount all = countOfAll(totalOf(replicates));
    if (all.trials != done * replicates.size()) {
      fail("tallied %" PRIu64 " trials of %" PRIu64, all.trials, done * replicates.size());
    }
    checkpoints.push_back({countAmong(replicates, hits), meanOf(replicates, reducer.centre)});
  }

  const Totals totals = totalOf(replicates);
  const auto noValue = [](const Totals& part) { return countIn(part, kSlotNoValue).trials; };
  return {totals, checkpoints, deviationOf(replicates), countAmong(replicates, noValue).estimate(),
          hasLongTail({powerSumsOf(totals)})};
}

// It is the percentile, plus the mean excess over it divided by the share beyond it (Rockafellar
// and Uryasev, 2002). That form holds where values tie, and an error in the percentile hardly moves
// it.
Estimate expectedShortfall(const Reduce& reduce, Sampling sampling, double percent,
                           double percentile) {
  if (!std::isfinite(percentile)) return kNoEstimate;
  const auto least = static_cast<float>(percentile);
  const TallyReducer reducer = {{least, 0, 0}, least, 0, least};
  std::vector<Totals> replicates(sampling.method.replicates);
  for (uint32_t replicate = 0; replicate < replicates.size(); ++replicate)
    replicates[replicate] =
        reduce(taskOf(reducer, batchOf(replicate, {0, sampling.trialsPerReplicate()})));

  const double beyond = 1 - percent / 100;
  const Estimate excess = meanOf(replicates, 0);
  const double value = percentile + excess.value / beyond;
  const double leastBeyond = 20;
  if (beyond * powerSumsOf(totalOf(replicates))[0] < leastBeyond)
    return {value, kNotKnown, kNotKnown};
  // A mean of few excesses errs upwards more than down, as a deviation does.
  const double factor = std::exp(excess.halfWidth() / excess.value);
  return atLeast(floatSpacingAt(value), {value, percentile + excess.value / factor / beyond,
                                         percentile + excess.value * factor / beyond});
}

}  // namespace outcomes
}  // namespace mc
