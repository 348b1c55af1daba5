#include "findings.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>
#include <utility>

#include "../../stats/quadrature.h"
#include "../../util/pattern.h"
#include "../../util/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kKeyBits = 32;
constexpr uint64_t kPartsOfWhole = 1000000000;  // so a percent may have seven decimals

// What is known so far of one value sought: its window, whose keys count as equal to it.
struct Target {
  uint64_t rank;
  uint32_t start;
  std::vector<Standing> replicates;
};

// Takes as many new bits as there are counters for.
RankReducer reducerFor(const std::vector<Target>& targets, int unknownBits) {
  RankReducer reducer = {};
  std::fill_n(reducer.starts, RankReducer::kMaxWindows, uint32_t{RankReducer::kUnused});
  for (const Target& target : targets) {
    if (std::count(reducer.starts, reducer.starts + reducer.windows, target.start) == 0) {
      reducer.starts[reducer.windows++] = target.start;
    }
  }
  while (reducer.newBits < unknownBits && 2 * reducer.counterCount() <= kMaxCounters) {
    ++reducer.newBits;
  }
  reducer.knownMask = static_cast<uint32_t>(~uint64_t{0} << unknownBits);
  reducer.bitsLeft = unknownBits - reducer.newBits;
  return reducer;
}

RankReducer firstReducer() { return reducerFor({Target{}}, kKeyBits); }

uint64_t sumOf(const Counters& counters, size_t first, size_t count) {
  return std::accumulate(&counters.at(first), &counters.at(first) + count, uint64_t{0});
}

// Moves the target into the part of its window that holds its rank.
void narrow(Target& target, const RankReducer& reducer, const std::vector<Counters>& counters) {
  const auto window =
      std::find(reducer.starts, reducer.starts + reducer.windows, target.start) - reducer.starts;
  const size_t size = size_t{1} << reducer.newBits;
  const size_t first = window * size;
  uint64_t reached = 0;
  for (size_t at = 0; at < counters.size(); ++at) {
    if (sumOf(counters[at], first, size) != target.replicates[at].equal) {
      fail("the same trials gave other values when made again: outcome() may use only its inputs");
    }
    reached += target.replicates[at].below;
  }

  uint32_t part = 0;
  for (;; ++part) {
    for (const Counters& replicate : counters) reached += replicate[first + part];
    if (reached >= target.rank) break;
  }
  target.start |= part << reducer.bitsLeft;
  for (size_t at = 0; at < counters.size(); ++at) {
    target.replicates[at].below += sumOf(counters[at], first, part);
    target.replicates[at].equal = counters[at][first + part];
  }
}

// The first pass's last counter is for keys beyond infinity's.
uint64_t valuesIn(const Counters& counters) { return sumOf(counters, 0, counters.size() - 1); }

// Where floats lie further apart than this, a value may be whole by rounding alone.
constexpr double kFinerThanACount = 0.01;

// These two give how many ranks a percentile's interval reaches either way.

// How many plain trials fall below the true percentile is binomial, whatever their distribution.
double binomialReach(double percent, uint64_t valueCount) {
  const double share = percent / 100.0;
  return kZ95 * std::sqrt(static_cast<double>(valueCount) * share * (1 - share));
}

// With replicates, that number's scatter is measured among them, at the percentile found
// (Woodruff, 1952). Values equal to it may count on either side.
double measuredReach(double percent, const Ranked& found) {
  std::vector<double> without;
  std::vector<double> with;
  for (const Standing& standing : found.replicates) {
    const double expected = static_cast<double>(standing.all) * percent / 100;
    without.push_back(static_cast<double>(standing.below) - expected);
    with.push_back(static_cast<double>(standing.below + standing.equal) - expected);
  }
  return static_cast<double>(with.size()) *
         std::max(halfWidthOfMean(without), halfWidthOfMean(with));
}

// Three for each percentile: the low end of its interval, its own, and the high end. The ends lie
// one rank beyond the reach, since the true percentile lies between two values.
std::vector<uint64_t> ranksOfIntervals(const RankSearch& search, Method method,
                                       const std::vector<double>& percents) {
  const uint64_t count = search.valueCount();
  const auto middles =
      mapped(percents, [=](double percent) { return rankOfPercentile(percent, count); });
  std::vector<Ranked> found;
  if (method.hasReplicates() && count > 0) found = search.find(middles);

  std::vector<uint64_t> ranks;
  for (size_t at = 0; at < middles.size(); ++at) {
    const double reach =
        found.empty() ? binomialReach(percents[at], count) : measuredReach(percents[at], found[at]);
    const double least = static_cast<double>(count) * kStratumProbability;
    const auto away = static_cast<uint64_t>(std::ceil(std::max(reach + 1, least)));
    append(ranks, {middles[at] - std::min(middles[at], away), middles[at], middles[at] + away});
  }
  return ranks;
}

// A rank that does not exist has no known value.
std::map<uint64_t, double> lookUp(const RankSearch& search, const std::vector<uint64_t>& ranks) {
  const uint64_t count = search.valueCount();
  std::map<uint64_t, double> values;
  std::vector<uint64_t> existing;
  for (const uint64_t rank : ranks) {
    values[rank] = kNotKnown;
    if (rank >= 1 && rank <= count) existing.push_back(rank);
  }
  const std::vector<Ranked> found = search.find(existing);
  for (size_t at = 0; at < found.size(); ++at) values[existing[at]] = found[at].value;
  return values;
}

// One side of the data from the inside outwards: p95, p99 and the greatest, or their mirror image.
struct Tail {
  double inner;
  double outer;
  double extreme;
};

// `body` is the distance between the two sides' inner marks.
double endOf(Tail tail, double body) {
  if (tail.extreme - tail.inner <= 2 * body) return tail.extreme;
  return std::min(tail.inner + body, tail.outer + (tail.outer - tail.inner));
}

Interval spanToShow(const Percentiles& found) {
  // An infinite value lies beyond any axis, so the farthest finite mark stands in for it.
  const auto finite = only(found.marks(), [](double mark) { return std::isfinite(mark); });
  if (finite.empty()) return {0, 0};
  const auto bounded = [&](double mark) {
    return std::min(std::max(mark, finite.front()), finite.back());
  };
  const auto at = [&](double percent) { return bounded(found.at(percent).value); };

  Tail upper = {at(95), at(99), bounded(found.greatest)};
  Tail lower = {-at(5), -at(1), -bounded(found.least)};
  if (upper.inner == -lower.inner) return {finite.front(), finite.back()};  // mostly one value
  const double body = upper.inner + lower.inner;
  return {-endOf(lower, body), endOf(upper, body)};
}

// The step between the values that can occur: 1 for a count, else that of floats.
double grainOf(const Percentiles& found, Interval span) {
  const std::vector<double> marks = found.marks();
  const bool whole = allOf(marks, [](double mark) { return mark == std::floor(mark); });
  return std::max(whole ? 1.0 : 0.0, floatSpacingAt(std::max(-span.low, span.high)));
}

}  // namespace

RankSearch::RankSearch(CountKeys countKeys)
    : countKeys_(std::move(countKeys)), firstCounters_(countKeys_(firstReducer())) {}

uint64_t RankSearch::valueCount() const {
  uint64_t count = 0;
  for (const Counters& counters : firstCounters_) count += valuesIn(counters);
  return count;
}

std::vector<Ranked> RankSearch::find(const std::vector<uint64_t>& ranks) const {
  if (ranks.size() > RankReducer::kMaxWindows) {
    std::vector<Ranked> found = find({ranks.begin(), ranks.begin() + RankReducer::kMaxWindows});
    append(found, find({ranks.begin() + RankReducer::kMaxWindows, ranks.end()}));
    return found;
  }
  const auto atFirst = mapped(firstCounters_, [](const Counters& counters) {
    return Standing{0, valuesIn(counters) + counters.back(), valuesIn(counters)};
  });

  const uint64_t count = valueCount();
  RankReducer reducer = firstReducer();
  std::vector<Target> targets;
  for (const uint64_t rank : ranks) {
    if (rank < 1 || rank > count) fail("no rank %" PRIu64 " among %" PRIu64, rank, count);
    targets.push_back({rank, 0, atFirst});
    narrow(targets.back(), reducer, firstCounters_);
  }
  while (reducer.bitsLeft > 0 && !targets.empty()) {
    reducer = reducerFor(targets, reducer.bitsLeft);
    const std::vector<Counters> counters = countKeys_(reducer);
    for (Target& target : targets) narrow(target, reducer, counters);
  }
  return mapped(targets,
                [](const Target& one) { return Ranked{valueOfKey(one.start), one.replicates}; });
}

std::vector<double> Percentiles::marks() const {
  std::vector<double> values = {least};
  for (const auto& entry : byPercent) values.push_back(entry.second.value);
  values.push_back(greatest);
  return values;
}

uint64_t rankOfPercentile(double percent, uint64_t valueCount) {
  const auto parts = static_cast<uint64_t>(std::llround(percent / 100 * kPartsOfWhole));
  return valueCount / kPartsOfWhole * parts +
         divideRoundingUp(valueCount % kPartsOfWhole * parts, kPartsOfWhole);
}

std::vector<double> parsePercents(const std::string& list) {
  static const Pattern decimal("^[0-9]{0,2}(\\.[0-9]{1,7})?$");
  std::vector<double> percents;
  for (const std::string& word : split(list, ", ")) {
    if (!decimal.isIn(word) || parseReal("PERCENTILES", word) == 0)
      fail(
          "PERCENTILES: write numbers between 0 and 100, as in 99.5,99.99, with up to 7 decimals; "
          "not '%s'",
          word.c_str());
    percents.push_back(parseReal("PERCENTILES", word));
  }
  return percents;
}

RankSearch rankSearchOf(const Reduce& reduce, Sampling sampling) {
  return RankSearch([&reduce, sampling](const RankReducer& reducer) -> std::vector<Counters> {
    std::vector<Counters> counters(sampling.method.replicates);
    for (uint32_t replicate = 0; replicate < counters.size(); ++replicate) {
      counters[replicate] =
          reduce(taskOf(reducer, batchOf(replicate, {0, sampling.trialsPerReplicate()}))).counters;
    }
    return counters;
  });
}

Percentiles findPercentiles(const Reduce& reduce, Sampling sampling, std::vector<double> percents) {
  append(percents, {1, 5, 10, 50, 90, 95, 99});
  std::sort(percents.begin(), percents.end());
  percents.erase(std::unique(percents.begin(), percents.end()), percents.end());
  const RankSearch search = rankSearchOf(reduce, sampling);
  const uint64_t count = search.valueCount();
  std::vector<uint64_t> wanted = {1, count};
  append(wanted, ranksOfIntervals(search, sampling.method, percents));
  const std::map<uint64_t, double> values = lookUp(search, wanted);

  Percentiles percentiles = {count, values.at(1), values.at(count), {}};
  // A float stands for every number that rounds to it, unless the values are counts.
  const bool areCounts = allOf(values, [](std::pair<uint64_t, double> ranked) {
    const double value = ranked.second;
    return std::isnan(value) ||
           (value == std::floor(value) && floatSpacingAt(value) < kFinerThanACount);
  });
  const auto rounding = [=](double value) { return areCounts ? 0 : floatSpacingAt(value) / 2; };
  auto rank = wanted.begin() + 2;
  for (const double percent : percents) {
    const double low = values.at(*rank++);
    const double middle = values.at(*rank++);
    const double high = values.at(*rank++);
    percentiles.byPercent[percent] = {middle, low - rounding(low), high + rounding(high)};
  }
  return percentiles;
}

double workOfPercentiles(Sampling sampling) {
  const int questions = sampling.method.hasReplicates() ? 2 : 1;
  return static_cast<double>(sampling.trials) * (1 + 2 * questions);
}

HistogramAxis chooseAxis(const Percentiles& percentiles, const std::vector<double>& toReach) {
  Interval span = spanToShow(percentiles);
  for (const double value : toReach) span = {std::min(span.low, value), std::max(span.high, value)};
  const double length = span.width();
  // The ends fall in the middles of the outer bins. One value alone gets an axis of its own size.
  const double shown = length > 0 ? length : std::max(1.0, std::fabs(span.low));
  double width = std::max(shown / (kHistogramBins - 1), 2.0 * FLT_MIN);
  double origin = span.low;
  double intoBin = 0.5;

  // Bins that held two possible values and three in turn would draw a comb. So they hold the same
  // number, and their edges lie between values.
  const double grain = grainOf(percentiles, span);
  if (length > 0 && width > grain && width < 100 * grain) {
    width = std::ceil(width / grain) * grain;
    origin = std::ceil(span.low / grain) * grain;
    intoBin = grain / 2 / width;
  }
  const double spareBins = std::max(0.0, kHistogramBins - 1 - length / width);
  return {static_cast<float>(origin),
          static_cast<float>(kFirstBin + std::floor(spareBins / 2) + intoBin),
          static_cast<float>(1 / width)};
}

}  // namespace outcomes
}  // namespace mc
