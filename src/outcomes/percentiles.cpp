#include "percentiles.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "../study/statistics.h"
#include "ranks.h"

namespace mc {
namespace outcomes {
namespace {

// An input takes one of 2^21 equally likely values, so no share is known more finely than this.
constexpr double kShareOfACell = 1.0 / (1 << 21);

using ValuesByRank = std::map<uint64_t, double>;

RankSearch searchOver(Runner& runner, Sampling sampling, Range replicates) {
  return RankSearch([&runner, sampling, replicates](const RankPass& pass) -> std::vector<uint64_t> {
    Totals totals;
    for (uint64_t replicate = replicates.begin; replicate < replicates.end; ++replicate) {
      totals.add(
          runner.run(pass, static_cast<uint32_t>(replicate), {0, sampling.trialsPerReplicate()}));
    }
    return totals.counters;
  });
}

// Leaves out the ranks that do not exist.
ValuesByRank lookUp(const RankSearch& search, std::vector<uint64_t> ranks) {
  const uint64_t count = search.valueCount();
  const auto missing = [count](uint64_t rank) { return rank < 1 || rank > count; };
  ranks.erase(std::remove_if(ranks.begin(), ranks.end(), missing), ranks.end());
  const std::vector<float> values = search.valuesAt(ranks);
  ValuesByRank found;
  for (size_t at = 0; at < ranks.size(); ++at) found[ranks[at]] = values[at];
  return found;
}

double valueAt(const ValuesByRank& found, uint64_t rank) {
  return found.count(rank) != 0 ? found.at(rank) : kNotKnown;
}

struct Ranks {
  uint64_t low;
  uint64_t middle;
  uint64_t high;
};

// How many plain trials fall below the true percentile is binomial, whatever their distribution.
Ranks ranksOf(int percent, uint64_t valueCount, Method method) {
  const double share = percent / 100.0;
  const double count = static_cast<double>(valueCount);
  const double chance =
      method == Method::Plain ? kZ95 * std::sqrt(count * share * (1 - share)) + 1 : 0;
  const auto reach = static_cast<uint64_t>(std::ceil(std::max(chance, count * kShareOfACell)));
  const uint64_t middle = rankOfPercentile(percent, valueCount);
  return {middle - std::min(middle, reach), middle, middle + reach};
}

// An end that is not known, before or now, is not known after.
void widen(Figure& figure, double low, double high) {
  if (!std::isnan(figure.low) && !(low >= figure.low)) figure.low = low;
  if (!std::isnan(figure.high) && !(high <= figure.high)) figure.high = high;
}

// Sobol points are not binomial, so the scatter of each replicate's own percentile stands in.
void widenByReplicates(Runner& runner, Sampling sampling, Percentiles& percentiles) {
  std::map<int, std::vector<double>> scatter;
  for (uint64_t replicate = 0; replicate < sampling.replicates(); ++replicate) {
    const RankSearch search = searchOver(runner, sampling, {replicate, replicate + 1});
    std::vector<uint64_t> ranks;
    for (const int percent : kPercents) {
      ranks.push_back(rankOfPercentile(percent, search.valueCount()));
    }
    const ValuesByRank found = lookUp(search, ranks);
    for (const int percent : kPercents) {
      scatter[percent].push_back(valueAt(found, rankOfPercentile(percent, search.valueCount())));
    }
  }
  for (const int percent : kPercents) {
    Figure& figure = percentiles.byPercent[percent];
    const double halfWidth = meanOfReplicates(scatter[percent]).halfWidth;
    widen(figure, figure.value - halfWidth, figure.value + halfWidth);
  }
}

}  // namespace

std::vector<double> Percentiles::marks() const {
  std::vector<double> values = {least};
  for (const auto& entry : byPercent) values.push_back(entry.second.value);
  values.push_back(greatest);
  return values;
}

uint64_t rankOfPercentile(int percent, uint64_t valueCount) {
  return valueCount / 100 * percent + divideRoundingUp(valueCount % 100 * percent, 100);
}

double floatSpacingAt(double value) {
  if (value == 0 || !std::isfinite(value)) return 0;
  return std::ldexp(double{FLT_EPSILON}, std::ilogb(value));
}

Percentiles findPercentiles(Runner& runner, Sampling sampling) {
  const RankSearch search = searchOver(runner, sampling, {0, sampling.replicates()});
  const uint64_t count = search.valueCount();
  std::vector<uint64_t> wanted = {1, count};
  for (const int percent : kPercents) {
    const Ranks ranks = ranksOf(percent, count, sampling.method);
    wanted.insert(wanted.end(), {ranks.low, ranks.middle, ranks.high});
  }
  const ValuesByRank found = lookUp(search, wanted);

  Percentiles percentiles = {count, valueAt(found, 1), valueAt(found, count), {}};
  for (const int percent : kPercents) {
    const Ranks ranks = ranksOf(percent, count, sampling.method);
    const double low = valueAt(found, ranks.low);
    const double high = valueAt(found, ranks.high);
    // A float stands for every number that rounds to it.
    percentiles.byPercent[percent] = {valueAt(found, ranks.middle), low - floatSpacingAt(low) / 2,
                                      high + floatSpacingAt(high) / 2};
  }
  if (sampling.replicates() > 1) widenByReplicates(runner, sampling, percentiles);
  return percentiles;
}

double workOfPercentiles(Sampling sampling) {
  const int searches = sampling.replicates() > 1 ? 2 : 1;
  return static_cast<double>(sampling.trials) * searches * RankSearch::kUsualPasses;
}

}  // namespace outcomes
}  // namespace mc
