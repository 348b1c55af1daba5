#include "findings.h"

#include <algorithm>
#include <cmath>

#include "../../util/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr uint64_t kPairsAlwaysAffordable = 1 << 16;
constexpr uint64_t kMostPairs = 1 << 30;  // four decimals of a share are enough

PairReducer reducerFor(const InputLayout& layout, Quantity quantity, double mean) {
  PairReducer reducer = {
      {}, static_cast<int>(layout.factors.size()), quantity == Quantity::Hit ? 1U : 0U, mean};
  for (int factor = 0; factor < reducer.factors; ++factor) {
    for (const int position : layout.factors[factor].positions) {
      reducer.factorOf[position] = static_cast<uint8_t>(factor);
    }
  }
  return reducer;
}

// The reducer's sums, and after them the number of pairs. Times that number, this is the variance.
double spreadOf(const Sums& sums) { return (sums[1] - sums[0] * sums[0] / (2 * sums.back())) / 2; }

// How many pairs the indices get: about as much work as one pass over the trials.
uint64_t pairsFor(Sampling sampling, const InputLayout& layout) {
  const uint64_t sameWork = sampling.trials / (layout.factors.size() + 2);
  const uint64_t pairs = std::max(sameWork, std::min(sampling.trials, kPairsAlwaysAffordable));
  return roundToReplicates(std::min(pairs, kMostPairs));
}

// `range` is from the quantity's least to its greatest. Empty if it varies too rarely among the
// pairs, or is not finite in one of them.
std::vector<FactorIndices> findIndices(const Reduce& reduce, const InputLayout& layout,
                                       uint64_t pairs, Quantity quantity, double mean,
                                       double range) {
  const PairReducer reducer = reducerFor(layout, quantity, mean);
  const uint64_t pairsEach = pairs / kReplicates;
  std::vector<Sums> parts;
  for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
    parts.push_back(reduce(taskOf(reducer, batchOf(replicate, {0, pairsEach}))).sums);
    parts.back().push_back(static_cast<double>(pairsEach));
  }

  // The jackknife goes by the scatter among replicates, so it needs every one of them to vary.
  // Rounding leaves a trace of the square of the distance from the centre even where nothing does.
  const auto varies = [](const Sums& sums) { return spreadOf(sums) > 1e-9 * sums[1]; };
  if (!allOf(parts, varies)) return {};

  const double spread = jackknife(parts, spreadOf).value;
  std::vector<FactorIndices> indices;
  for (int factor = 0; factor < reducer.factors; ++factor) {
    const int own = PairReducer::firstSumOf(factor);
    // If it changed nothing in some replicates, its effect is rare, and may just not have turned
    // up. Then allow for as many changes across the whole range as a Poisson count could have
    // missed.
    const auto changed = countIf(parts, [own](const Sums& sums) { return sums[own + 1] > 0; });
    const double missed = changed == kReplicates ? 0 : kZ95 * std::sqrt(changed) + kZ95 * kZ95;
    const double least = missed * range * range / spread;
    const Estimate first =
        jackknife(parts, [own](const Sums& sums) { return sums[own] / spreadOf(sums); });
    const Estimate total =
        jackknife(parts, [own](const Sums& sums) { return sums[own + 1] / 2 / spreadOf(sums); });
    if (!std::isfinite(first.halfWidth() + total.halfWidth())) return {};
    indices.push_back(
        {layout.factors[factor].name, atLeast(least, first), atLeast(least / 2, total)});
  }
  return indices;
}

// An interval that rests on the normal distribution needs about this many of whatever it counts.
constexpr int kEnoughToCount = 100;

void noteLimitsOfValues(Findings& findings) {
  Strings& notes = findings.notes;
  const Percentiles& percentiles = findings.percentiles;
  if (percentiles.valueCount == 0) return notes.push_back("No trial has a value.");
  if (percentiles.valueCount < findings.sampling.trials) {
    notes.push_back(format("The mean, deviation and percentiles are of the %" PRIu64
                           " trials that have a value.",
                           percentiles.valueCount));
  }
  if (percentiles.valueCount < uint64_t{kEnoughToCount} * findings.sampling.method.replicates) {
    notes.emplace_back("With so few values the intervals are rough: raise TRIALS.");
  } else if (percentiles.least == percentiles.greatest) {
    notes.emplace_back(
        "Every value is the same, so the mean has no interval: rarer values may not have turned "
        "up.");
  }
  if (std::isinf(percentiles.least) || std::isinf(percentiles.greatest)) {
    notes.emplace_back("Some values are infinite, so there is no mean or deviation.");
  }
  if (findings.tally.hasLongTail) {
    notes.emplace_back(
        "The value has a long tail: a few trials carry its variance, so the mean and the "
        "deviation may not settle within their intervals. The percentiles do.");
  }

  const double spacing = floatSpacingAt(findings.mean().value);
  if (findings.tally.deviation.value > 0 && findings.mean().halfWidth() < spacing) {
    notes.push_back(
        format("Each value is a float, and floats near the mean are %.2g apart. The intervals of "
               "the mean and the deviation leave out that rounding; to avoid it, have the scenario "
               "return the difference from a nominal value.",
               spacing));
  }
}

// Empty if the value's variance can be shared out.
std::string faultOfValue(const Findings& findings) {
  if (findings.percentiles.valueCount < findings.sampling.trials)
    return "is undefined in some trials";
  if (std::isnan(findings.mean().value)) return "is infinite in some trials";
  if (findings.tally.hasLongTail) return "has no settled variance";
  return findings.tally.deviation.value > 0 ? "" : "does not vary";
}

// `because` is why they are not of the value, or empty if they were asked for.
void findIndicesOfHit(const Reduce& reduce, const InputLayout& layout, const std::string& because,
                      Findings& findings) {
  Strings& notes = findings.notes;
  Sensitivity& found = findings.sensitivity;
  const double probability = findings.probability().value;
  found.quantity = Quantity::Hit;
  found.indices = findIndices(reduce, layout, found.pairs, Quantity::Hit, probability, 1);
  if (found.indices.empty()) {
    return notes.push_back(
        "There are no indices: " +
        (because.empty() ? "too few of their" : because + ", and too few of those") +
        " trials hit, or miss. A larger TRIALS may give some.");
  }
  if (!because.empty()) notes.push_back("The indices are of the hit, since " + because + ".");
  if (std::min(probability, 1 - probability) * static_cast<double>(found.pairs) < kEnoughToCount) {
    notes.emplace_back(
        "So few of their trials hit, or miss, that their intervals are rough: raise TRIALS.");
  }
}

void findSensitivity(const Reduce& reduce, const InputLayout& layout, Quantity wanted,
                     Findings& findings) {
  Strings& notes = findings.notes;
  Sensitivity& found = findings.sensitivity;
  found = {wanted, pairsFor(findings.sampling, layout), {}};
  if (layout.factors.empty()) return notes.push_back("There are no indices: no input is random.");
  if (wanted == Quantity::Hit) return findIndicesOfHit(reduce, layout, "", findings);

  std::string fault = faultOfValue(findings);
  if (fault.empty() || (findings.tally.hasLongTail && !layout.hasHit)) {
    found.indices = findIndices(reduce, layout, found.pairs, Quantity::Value, findings.mean().value,
                                findings.percentiles.greatest - findings.percentiles.least);
  }
  const bool hasIndices = !found.indices.empty();
  if (hasIndices && fault.empty()) return;
  if (fault.empty())
    fault = "varies too rarely, or is not always finite, in the indices' own trials";
  if (!layout.hasHit) {
    const std::string start = hasIndices ? "The indices may not hold" : "There are no indices";
    return notes.push_back(start + ": the value " + fault +
                           ", and there is no hit to use instead.");
  }
  findIndicesOfHit(reduce, layout, "the value " + fault, findings);
}

void noteGroups(const InputLayout& layout, Findings& findings) {
  Strings groups;
  for (const Factor& factor : layout.factors) {
    if (factor.isGroup) groups.push_back(factor.name);
  }
  if (groups.empty() || findings.sensitivity.indices.empty()) return;
  findings.notes.push_back(
      "Sobol' indices assume independence, so correlated inputs are reported together as one "
      "group: " +
      join(groups, ", ") + ".");
}

// The variance of the chance of a hit among the bands, times the trials. Never quite 0, so that
// inputs with no bands share alike.
double effectOf(const Findings& findings, const InputLayout& layout, int dimension) {
  double effect = 1e-30;
  for (int band = 0; band < kBandsPerInput && layout.hasHit; ++band) {
    const SlotCount count = countIn(findings.tally.totals, slotOfBand(dimension, band));
    const auto trials = static_cast<double>(count.trials);
    const double excess = static_cast<double>(count.hits) - trials * findings.probability().value;
    if (trials > 0) effect += excess * excess / trials;
  }
  return effect;
}

}  // namespace

const char* nameOf(Quantity quantity) { return quantity == Quantity::Hit ? "hit" : "value"; }

std::vector<Statistic> Findings::statisticsOfValue() const {
  std::vector<Statistic> statistics = {{"mean", mean()}, {"deviation", tally.deviation}};
  for (const int percent : kPercents) {
    statistics.push_back({format("p%d", percent), percentiles.at(percent)});
  }
  return statistics;
}

TallyReducer tallyReducerFor(const Percentiles& percentiles, const InputLayout& layout) {
  const double median = percentiles.at(50).value;
  return {chooseAxis(percentiles), std::isfinite(median) ? static_cast<float>(median) : 0,
          layout.bandedDimensions()};
}

Findings findOutcomes(const Reduce& reduce, Sampling sampling, const InputLayout& layout,
                      Quantity ofIndices) {
  const Percentiles percentiles = findPercentiles(reduce, sampling);
  const TallyReducer reducer = tallyReducerFor(percentiles, layout);
  Findings findings = {sampling, percentiles, reducer.axis, tallyTrials(reduce, sampling, reducer),
                       {},       {}};
  noteLimitsOfValues(findings);
  findSensitivity(reduce, layout, ofIndices, findings);
  noteGroups(layout, findings);
  return findings;
}

double workOfOutcomes(Sampling sampling, const InputLayout& layout) {
  return workOfPercentiles(sampling) + static_cast<double>(sampling.trials) +
         static_cast<double>(pairsFor(sampling, layout) * (layout.factors.size() + 2));
}

std::vector<int> leadingInputs(const Findings& findings, const InputLayout& layout) {
  std::vector<int> positions;
  std::vector<double> weights(layout.inputCount);
  for (const Dimension& dimension : layout.dimensions) {
    weights[dimension.position] = effectOf(findings, layout, static_cast<int>(positions.size()));
    positions.push_back(dimension.position);
  }
  const std::vector<FactorIndices>& indices = findings.sensitivity.indices;
  for (size_t factor = 0; factor < layout.factors.size() && !indices.empty(); ++factor) {
    double sum = 0;
    for (const int position : layout.factors[factor].positions) sum += weights[position];
    for (const int position : layout.factors[factor].positions)
      weights[position] *= indices[factor].total.value / sum;
  }
  sortBy(positions, [&](int at) { return -weights[at]; });
  positions.resize(std::min<size_t>(positions.size(), 2));
  return positions;
}

}  // namespace outcomes
}  // namespace mc
