#include "findings.h"

#include <algorithm>
#include <cmath>

#include "../../util/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr uint64_t kPairsAlwaysAffordable = 1 << 16;
constexpr uint64_t kPilotTrials = 1 << 20;
constexpr uint64_t kHitsToPlace = 300;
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
constexpr int kHitsToRank = 2000;
constexpr uint64_t kMostPairsForRareHits = 1 << 22;

void noteLimitsOfValues(Findings& findings) {
  Strings& notes = findings.notes[Topic::Value];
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

  const double spacing = floatSpacingAt(findings.mean().value);
  if (findings.tally.deviation.value > 0 && findings.mean().halfWidth() < spacing) {
    notes.push_back(
        format("Each value is a float, and floats near the mean are %.2g apart. The intervals of "
               "the mean and the deviation leave out that rounding; to avoid it, have the scenario "
               "return the difference from a nominal value.",
               spacing));
  }
}

// Why the value's variance cannot be shared out, or nothing.
std::string faultOfValue(bool lacksValues, double variance, bool isUnsettled) {
  if (lacksValues) return "the value is missing or infinite in some trials";
  if (variance == 0) return "the value hardly ever varies";
  return isUnsettled ? "the value has no settled variance" : "";
}

// Both give why there are none, or nothing.
std::string findIndicesOfHit(const Reduce& reduce, const InputLayout& layout, Findings& findings) {
  Sensitivity& found = findings.sensitivity;
  const double probability = findings.probability().value;
  const double rarer = std::min(probability, 1 - probability);
  // With a few dozen hits the order of the inputs would change with the seed.
  while (rarer * static_cast<double>(found.pairs) < kHitsToRank && rarer > 0 &&
         found.pairs < kMostPairsForRareHits)
    found.pairs *= 2;
  if (rarer * static_cast<double>(found.pairs) >= kEnoughToCount)
    found.indices = findIndices(reduce, layout, found.pairs, Quantity::Hit, probability, 1);
  return found.indices.empty() ? "too few trials hit, or miss. A larger TRIALS may give some" : "";
}

std::string findIndicesOfValue(const Reduce& reduce, const InputLayout& layout,
                               const Unseen& unseen, Findings& findings) {
  const double variance = std::pow(findings.tally.deviation.value, 2);
  std::string fault = faultOfValue(
      findings.percentiles.valueCount < findings.sampling.trials || std::isnan(variance), variance,
      findings.tally.hasLongTail || unseen.swamps(variance));
  Sensitivity& found = findings.sensitivity;
  if (fault.empty()) {
    found.indices = findIndices(reduce, layout, found.pairs, Quantity::Value, findings.mean().value,
                                findings.percentiles.greatest - findings.percentiles.least);
    if (found.indices.empty())
      fault = "the value varies too rarely, or is not always finite, in the indices' own trials";
  }
  for (FactorIndices& indices : found.indices) {
    for (Estimate* index : {&indices.first, &indices.total})
      *index = allowingFor(unseen.ofVariance / variance, *index);
  }
  return fault +
         (!fault.empty() && layout.hasHit ? ". SENSITIVITY=hit gives those of the hit" : "");
}

// Left to us, the choice rests on the probe alone, and so is the same for every seed.
void findSensitivity(const Reduce& reduce, const InputLayout& layout, const Question& question,
                     Findings& findings) {
  Strings& notes = findings.notes[Topic::Indices];
  const Unseen& unseen = question.unseen;
  const std::string because =
      question.sensitivity.empty() && layout.hasHit
          ? faultOfValue(unseen.lacksValues, unseen.variance, unseen.swamps(unseen.variance))
          : "";
  const bool isOfHit = question.sensitivity == nameOf(Quantity::Hit) || !because.empty();
  findings.sensitivity = {
      isOfHit ? Quantity::Hit : Quantity::Value, pairsFor(findings.sampling, layout), {}};
  const std::string fault = layout.factors.empty() ? "no input is random"
                            : isOfHit ? findIndicesOfHit(reduce, layout, findings)
                                      : findIndicesOfValue(reduce, layout, unseen, findings);
  if (!fault.empty()) {
    const bool hasBoth = !because.empty() && !layout.factors.empty();
    notes.push_back("There are no indices: " + (hasBoth ? because + ", and " : "") + fault + ".");
    findings.refusesIndices = !question.sensitivity.empty();
  } else if (!because.empty()) {
    notes.push_back("The indices are of the hit, since " + because + ".");
  }
}

// Where a long tail was cut and most hits lie in it, a value that takes in nine tenths of them.
// `totals` are of those trials.
std::vector<double> valuesOfHitsBeyond(const Reduce& reduce, Sampling sampling,
                                       const Totals& totals) {
  const uint64_t hits = countOfAll(totals).hits;
  const uint64_t below = countIn(totals, kSlotBelow).hits;
  const uint64_t above = countIn(totals, kSlotAbove).hits;
  if (4 * std::max(below, above) <= hits) return {};
  const RankSearch search = rankSearchOf(reduce, sampling);
  std::vector<uint64_t> ranks;
  if (4 * below > hits) ranks.push_back(1 + below / 10);
  if (4 * above > hits) ranks.push_back(search.valueCount() - above / 10);
  return only(mapped(search.find(ranks), [](const Ranked& found) { return double{found.value}; }),
              [](double value) { return std::isfinite(value); });
}

// Moves the reducer's axis out to the hits. The first few hundred show where they lie, so a pilot
// spares most of the trials three more passes.
Tally tallyWithHitsInView(const Reduce& reduce, Sampling sampling, const Percentiles& percentiles,
                          TallyReducer& reducer) {
  Sampling pilot = {sampling.method, std::min(sampling.trials, kPilotTrials)};
  Tally tally = tallyTrials(reduce, pilot, reducer);
  while (pilot.trials < sampling.trials && countOfAll(tally.totals).hits < kHitsToPlace) {
    pilot.trials = std::min(sampling.trials, 16 * pilot.trials);
    tally = tallyTrials(reduce, pilot, reducer);
  }
  const std::vector<double> beyond = valuesOfHitsBeyond(reduce, pilot, tally.totals);
  if (beyond.empty() && pilot.trials == sampling.trials) return tally;
  reducer.axis = chooseAxis(percentiles, beyond);
  return tallyTrials(reduce, sampling, reducer);
}

void noteGroups(const InputLayout& layout, Findings& findings) {
  Strings groups;
  for (const Factor& factor : layout.factors) {
    if (factor.isGroup) groups.push_back(factor.name);
  }
  if (groups.empty() || findings.sensitivity.indices.empty()) return;
  findings.notes[Topic::Indices].push_back(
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

const char* nameOf(Topic topic) {
  return topic == Topic::Value ? "value" : topic == Topic::Probability ? "probability" : "indices";
}

std::vector<Statistic> Findings::statisticsOfValue() const {
  std::vector<Statistic> statistics = {{"mean", mean()}, {"deviation", tally.deviation}};
  for (const auto& entry : percentiles.byPercent)
    statistics.push_back({format("p%.9g", entry.first), entry.second});
  for (const auto& entry : shortfalls)
    statistics.push_back({format("mean_above_p%.9g", entry.first), entry.second});
  return statistics;
}

TallyReducer tallyReducerFor(const Percentiles& percentiles, const InputLayout& layout) {
  const double median = percentiles.at(50).value;
  return {chooseAxis(percentiles), std::isfinite(median) ? static_cast<float>(median) : 0,
          layout.bandedDimensions(), -INFINITY};
}

Findings findOutcomes(const Reduce& reduce, const Question& question, const InputLayout& layout) {
  const Sampling sampling = question.sampling;
  const Percentiles percentiles = findPercentiles(reduce, sampling, question.percents);
  TallyReducer reducer = tallyReducerFor(percentiles, layout);
  const Tally tally = layout.hasHit ? tallyWithHitsInView(reduce, sampling, percentiles, reducer)
                                    : tallyTrials(reduce, sampling, reducer);
  Findings findings = {sampling, percentiles, reducer.axis, tally, {}, {}, {}, false, false};
  for (const double percent : question.percents) {
    if (percent > 50)
      findings.shortfalls[percent] =
          expectedShortfall(reduce, sampling, percent, percentiles.at(percent).value);
  }
  noteLimitsOfValues(findings);
  makeAllowances(question.unseen, layout.hasHit, findings);
  findSensitivity(reduce, layout, question, findings);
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
