#include "framework.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "../../src/analysis/outcomes/findings.h"
#include "../../src/util/table.h"
#include "formula_trials.h"

using namespace mc;            // NOLINT(google-build-using-namespace)
using namespace mc::outcomes;  // NOLINT(google-build-using-namespace)

namespace {

constexpr double kPi = 3.14159265358979323846;

Method plain() { return methodNamed("plain"); }
Method sobol() { return methodNamed("sobol"); }

Reduce reduceOn(Processor& processor) {
  return [&processor](const Task& task) -> Totals {
    Totals totals = emptyTotals(task);
    totals.add(processor.run(parseTask(textOf(task))));
    return totals;
  };
}

double ishigami(const float* u) {
  const auto angle = [u](int at) { return kPi * (2.0 * u[at] - 1); };
  return std::sin(angle(0)) * (1 + 0.1 * std::pow(angle(2), 4)) +
         7 * std::pow(std::sin(angle(1)), 2);
}

// A share x - x ln x of it is below x.
double skewed(const float* u) { return u[0] * u[1]; }

Findings findingsOf(const Formula& formula, Sampling sampling, uint64_t seed = 1,
                    const char* sensitivity = "", const std::vector<double>& percents = {}) {
  const FormulaTrials trials(formula, sampling.method, seed);
  CpuProcessor processor(cpuWith(1), trials.layout(), trials);
  const Unseen unseen = probeValue(
      {{"u", "", distributions::uniform(0, 1), true, formula.inputs, 0}},
      [&](const float* uniform) { return formula.at(uniform); }, sampling.trials);
  return findOutcomes(reduceOn(processor), {sampling, percents, sensitivity, unseen},
                      trials.layout());
}

Table tableOf(const Findings& findings, const std::string& name) {
  for (const Field& file : filesOf(findings, {false, 0, {}, {}, {}}, {})) {
    std::istringstream text(file.text);
    if (file.column == name) return readTable(text, name);
  }
  return {};
}

bool holds(Estimate estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

bool notes(const Findings& findings, const char* words) {
  return anyOf(findings.notes, [&](const std::pair<const Topic, Strings>& topic) {
    return contains(join(topic.second, " "), words);
  });
}

CountKeys counterOver(const std::vector<float>& values) {
  return [&values](const RankReducer& reducer) -> std::vector<Counters> {
    REQUIRE(reducer.counterCount() <= kMaxCounters);
    std::vector<uint64_t> counters(reducer.counterCount());
    for (const float value : values) {
      for (int window = 0; window < RankReducer::kMaxWindows; ++window) {
        if (reducer.isIn(window, keyOf(value)))
          ++counters.at(reducer.counterOf(window, keyOf(value)));
      }
    }
    return {counters};
  };
}

// Stands in for a GPU that spoils what a tally returns.
class FaultyProcessor final : public Processor {
 public:
  FaultyProcessor(Processor& sound, std::function<void(PartialSums&)> spoil)
      : sound_(sound), spoil_(std::move(spoil)) {}

  PartialSums run(const Task& task) override {
    PartialSums result = sound_.run(task);
    spoil_(result);
    return result;
  }

 private:
  Processor& sound_;
  std::function<void(PartialSums&)> spoil_;
};

}  // namespace

TEST_CASE("outcomes: a search finds what sorting finds, among floats of every kind") {
  std::mt19937 random(1);
  for (const uint32_t varyingBits : {0xFFFFFFFFU, 0x800000FFU, 0U}) {
    std::vector<float> values = {-INFINITY, INFINITY, 0.0F, -0.0F, NAN, -NAN, 1e-45F};
    while (values.size() < 5000) {
      values.push_back(floatFromBits(0x49742400 ^ (static_cast<uint32_t>(random()) & varyingBits)));
    }
    std::vector<float> sorted = values;
    sorted.erase(std::remove_if(sorted.begin(), sorted.end(), [](float x) { return x != x; }),
                 sorted.end());
    std::sort(sorted.begin(), sorted.end());

    const RankSearch search(counterOver(values));
    REQUIRE(search.valueCount() == sorted.size());
    std::vector<uint64_t> ranks = {1, 2, sorted.size()};
    while (ranks.size() < RankReducer::kMaxWindows + 5)
      ranks.push_back(1 + random() % sorted.size());
    const std::vector<Ranked> found = search.find(ranks);
    for (size_t at = 0; at < ranks.size(); ++at) {
      const auto equal = std::equal_range(sorted.begin(), sorted.end(), sorted[ranks[at] - 1]);
      CHECK(found[at].value == *equal.first);
      if (found[at].value == 0) continue;  // the search tells 0 from -0
      CHECK(found[at].replicates.at(0).below == equal.first - sorted.begin());
      CHECK(found[at].replicates.at(0).equal == equal.second - equal.first);
    }
  }
}

TEST_CASE("outcomes: a search notices trials that change between its passes") {
  std::vector<float> values = {1, 2, 3};
  const RankSearch search(counterOver(values));
  values[1] = 5;
  CHECK_THROWS(search.find({2}));
}

TEST_CASE("outcomes: a percentile's rank is exact for any count") {
  CHECK(rankOfPercentile(50, 1) == 1);
  CHECK(rankOfPercentile(50, 100) == 50);
  CHECK(rankOfPercentile(50, 101) == 51);
  CHECK(rankOfPercentile(99.99, 1000000) == 999900);
  CHECK(rankOfPercentile(99.9999999, 1000000001) == 1000000000);
  CHECK(rankOfPercentile(99, kMaxTrials) == 4565569158243114025);
}

TEST_CASE("outcomes: intervals hold the truth for 90% of 200 seeds, and are not far too wide") {
  for (const Method method : {plain(), sobol()}) {
    const double truths[] = {0.25, std::sqrt(7.0) / 12, 0.18668231, 0.58753961, 3.0 / 7, 4.0 / 7};
    int held[6] = {};
    double squaredError[6] = {};
    double squaredHalfWidth[6] = {};
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const Findings found = findingsOf({2, skewed}, {method, 2048}, seed);
      const FactorIndices& indices = found.sensitivity.indices.at(0);
      const Estimate figures[] = {
          found.mean(),  found.tally.deviation, found.percentiles.at(50), found.percentiles.at(90),
          indices.first, indices.total};
      for (int at = 0; at < 6; ++at) {
        held[at] += holds(figures[at], truths[at]);
        squaredError[at] += std::pow(figures[at].value - truths[at], 2);
        squaredHalfWidth[at] += std::pow(figures[at].halfWidth(), 2);
      }
    }
    for (int at = 0; at < 6; ++at) {
      INFO(std::string(method.name));
      CAPTURE(at);
      CHECK(held[at] >= 180);
      CHECK(std::sqrt(squaredHalfWidth[at] / squaredError[at]) < 2.7);
    }
  }
}

TEST_CASE("outcomes: every bit of every sum is the same on any number of threads") {
  const FormulaTrials trials({2, skewed}, plain(), 1);
  const auto sumsWith = [&](int threads) -> Sums {
    CpuProcessor processor(cpuWith(threads), trials.layout(), trials);
    const Reduce reduce = reduceOn(processor);
    Sums sums =
        reduce(taskOf(TallyReducer{{0, 1, 10}, 0.3F, 0, -INFINITY}, batchOf(0, {5, 300000}))).sums;
    const Sums ofPairs =
        reduce(taskOf(PairReducer{{0, 1}, 2, 0, 0.3}, batchOf(0, {0, 100000}))).sums;
    sums.insert(sums.end(), ofPairs.begin(), ofPairs.end());
    return sums;
  };
  CHECK(sumsWith(1) == sumsWith(3));
}

TEST_CASE("outcomes: a GPU that is off by one count, or by a sum's last bit, is refused") {
  const FormulaTrials trials({2, skewed}, plain(), 1);
  CpuProcessor host(cpuWith(1), trials.layout(), trials);
  const auto runWith = [&](const std::function<void(PartialSums&)>& spoil) {
    FaultyProcessor gpu(host, spoil);
    requireSameEnd(gpu, host,
                   taskOf(TallyReducer{{0, 1, 10}, 1, 0, -INFINITY}, batchOf(0, {5, 9000})));
  };
  CHECK_NOTHROW(runWith([](PartialSums& /*result*/) {}));
  CHECK_THROWS(runWith([](PartialSums& result) { ++result.counters.back(); }));
  CHECK_THROWS(runWith([](PartialSums& result) {
    result.pieceSums.back() = std::nextafter(result.pieceSums.back(), 0);
  }));
}

TEST_CASE("outcomes: a mean of 1e6 with a deviation of 1 loses nothing, and draws no comb") {
  // Multiples of 1/16, which a float near 1e6 holds exactly.
  const auto near = [](double centre) -> Findings {
    const auto value = [centre](const float* u) { return centre + std::floor(u[0] * 56) / 16; };
    return findingsOf({1, value}, {plain(), 100000});
  };
  const Findings far = near(1e6);
  const Findings close = near(0);
  CHECK(far.mean().value == 1e6 + close.mean().value);
  CHECK(far.tally.deviation.value == close.tally.deviation.value);
  CHECK(notes(far, "Each value is a float"));
  CHECK(!notes(close, "Each value is a float"));

  const auto wider = [](const float* u) { return 1e6 + 8 * u[0]; };
  const Table histogram =
      tableOf(findingsOf({1, wider}, {plain(), 100000}), "outcomes-histogram.csv");
  for (const Row& row : histogram) {
    if (row["kind"] != "bin") continue;
    CHECK(row.number("high") - row.number("low") == doctest::Approx(0.125).epsilon(0.011));
    if (row.number("low") > 1e6 && row.number("high") < 1e6 + 8) {
      CHECK(row.number("trials") == doctest::Approx(100000.0 / 64).epsilon(0.1));
    }
  }
}

TEST_CASE("outcomes: the axis spans short tails exactly, and cuts long ones") {
  const Findings bounded = findingsOf({3, ishigami}, {plain(), 100000});
  CHECK(bounded.axis.slotOf(static_cast<float>(bounded.percentiles.least)) == kFirstBin);
  CHECK(bounded.axis.slotOf(static_cast<float>(bounded.percentiles.greatest)) == kSlotAbove - 1);

  const Findings pole = findingsOf({1, [](const float* u) { return 1 / u[0]; }}, {plain(), 10000});
  CHECK(countIn(pole.tally.totals, kSlotBelow).trials == 0);
  CHECK(countIn(pole.tally.totals, kSlotAbove).trials < 500);
  CHECK(pole.axis.lowEdgeOf(kSlotAbove) < 50);
}

TEST_CASE("outcomes: the cumulative curve follows the distribution function") {
  const Table curve =
      tableOf(findingsOf({2, skewed}, {sobol(), 1 << 16}), "outcomes-cumulative.csv");
  REQUIRE(curve.size() == 108);
  for (const Row& row : curve) {
    const double value = std::min(1.0, std::max(1e-30, row.number("value")));
    CHECK(std::fabs(row.number("share") - value * (1 - std::log(value))) < 0.002);
  }
}

TEST_CASE("outcomes: indices fall back to the hit, or say why there are none") {
  const auto undefined = [](const float* u) { return u[1] < 0.5 ? kNone : u[0] - 0.5; };
  const auto pole = [](const float* u) { return (u[0] - 0.5) / u[1]; };
  const Sampling sampling = {plain(), 1 << 15};

  // A hit needs both of two even chances: each has a third of the variance, and they share a third.
  const Findings both = findingsOf({2, undefined, true}, sampling);
  CHECK(notes(both, "of the hit, since the value is missing"));
  CHECK(std::fabs(both.sensitivity.indices.at(1).first.value - 1.0 / 3) < 0.03);
  CHECK(std::fabs(both.sensitivity.indices.at(1).total.value - 2.0 / 3) < 0.03);
  CHECK(std::fabs(both.tally.noValue.value - 0.5) < 0.01);
  CHECK(std::fabs(both.percentiles.at(90).value - 0.4) < 0.01);
  CHECK(std::fabs(both.tally.deviation.value - std::sqrt(1.0 / 12)) < 0.01);

  const Findings sign = findingsOf({2, pole, true}, sampling);
  CHECK(notes(sign, "of the hit, since the value has no settled variance"));
  CHECK(sign.sensitivity.indices.at(1).total.value == 0);

  CHECK(notes(findingsOf({2, pole}, sampling), "no indices: the value has no settled variance"));
  CHECK(findingsOf({2, pole, true}, sampling, 1, "value").refusesIndices);
  CHECK(!sign.refusesIndices);
  CHECK(findingsOf({2, undefined}, sampling).sensitivity.indices.empty());
}

TEST_CASE("outcomes: an input that matters only rarely gets an interval that covers, or none") {
  const auto failed = [](const float* u) { return u[0] < 0.01 || u[1] < 2e-5 ? 1 : 0; };
  const double totalOfSecond = 2e-5 / 0.01;
  int held = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Findings found = findingsOf({2, failed, true}, {plain(), 1 << 15}, seed);
    held += holds(found.sensitivity.indices.at(1).total, totalOfSecond);
  }
  CHECK(held >= 19);
  const Findings tooFew = findingsOf({2, failed, true}, {plain(), 1 << 10});
  CHECK(tooFew.sensitivity.indices.empty());
  CHECK(notes(tooFew, "There are no indices"));
  CHECK(notes(tooFew, "SENSITIVITY=hit gives those of the hit"));
  const auto rarelyHits = [](const float* u) { return u[0] < 1e-5 ? 1.0 : -1.0; };
  CHECK(notes(findingsOf({1, rarelyHits, true}, {plain(), 1 << 18}, 1, "hit"),
              "A larger TRIALS may give some"));
}

TEST_CASE(
    "outcomes: a steep end of a uniform input widens an interval until it covers, or takes it "
    "away") {
  const auto pareto = [](const float* u) { return std::pow(u[0], -1 / 3.0); };
  const Findings found = findingsOf({1, pareto}, {sobol(), 1 << 22});
  CHECK(holds(found.mean(), 1.5));
  CHECK(holds(found.tally.deviation, std::sqrt(0.75)));
  CHECK(found.tally.deviation.halfWidth() < 0.03);
  CHECK(notes(found, "uniform input 'u'"));

  // No draw reaches this layer, which adds 0.004 to the mean.
  const auto layer = [](const float* u) {
    return u[1] + std::max(std::pow(u[0], -2 / 3.0) - 250000, 0.0);
  };
  const Findings unreached = findingsOf({2, layer}, {sobol(), 1 << 16});
  CHECK(holds(unreached.mean(), 0.504));
  CHECK(std::isnan(unreached.tally.deviation.high));
  CHECK(!notes(findingsOf({3, ishigami}, {sobol(), 1 << 20}), "widened"));
}

TEST_CASE("outcomes: only an input with few floats can move a percentile") {
  const Unseen coarse = probeValue(
      {{"y", "", distributions::normal(1e6, 1), false, 1, 0}},
      [](const float* in) { return in[0]; }, 1000000);
  CHECK(coarse.ofPercentiles == 0.03125);
  CHECK(contains(coarse.causeInFloats, "a float holds the input 'y'"));
  CHECK(probeValue(scenarioInputs(), scenarioValueAt, 100000000000).ofPercentiles == 0);
}

TEST_CASE("outcomes: any percentile and the mean above it hold for 90% of 100 seeds") {
  const auto exponential = [](const float* u) { return -std::log(u[0]); };
  for (const Method method : {plain(), sobol()}) {
    int held[2] = {};
    for (uint64_t seed = 0; seed < 100; ++seed) {
      const Findings found = findingsOf({1, exponential}, {method, 1 << 14}, seed, "", {99.5, 0.5});
      held[0] += holds(found.percentiles.at(99.5), std::log(200.0));
      held[1] += holds(found.shortfalls.at(99.5), std::log(200.0) + 1);
      REQUIRE(found.shortfalls.size() == 1);
      REQUIRE(found.shortfalls.at(99.5).halfWidth() < 0.6);
    }
    CHECK(held[0] >= 90);
    CHECK(held[1] >= 90);
  }
  for (const char* wrong : {"0", "100", "99.5%", "1e1", "-5", "99.12345678"})
    CHECK_THROWS(parsePercents(wrong));
}

TEST_CASE("outcomes: accidents fail it, unless they are too few to matter or were meant") {
  const auto failing = [](double share, double value) {
    return findingsOf({2, [=](const float* u) { return u[1] < share ? value : u[0]; }},
                      {plain(), 1 << 16});
  };
  CHECK(failing(0.01, NAN).failsByAccident);
  CHECK(std::isnan(failing(0.01, NAN).percentiles.at(50).low));
  CHECK(failing(1e-4, INFINITY).failsByAccident);
  CHECK(!failing(5e-5, NAN).failsByAccident);
  CHECK(!failing(0.01, kNone).failsByAccident);
}

TEST_CASE("outcomes: the histogram reaches hits that lie far out in a tail") {
  const Findings found = findingsOf(
      {1, [](const float* u) { return 1 / std::sqrt(u[0]) - 30; }, true}, {plain(), 1 << 18});
  CHECK(countIn(found.tally.totals, kSlotAbove).hits < countOfAll(found.tally.totals).hits / 8);
}

TEST_CASE("outcomes: what the trials cannot give is an empty field") {
  const auto summaryOf = [](const Formula& formula, Sampling sampling) {
    return tableOf(findingsOf(formula, sampling), "outcomes-summary.csv");
  };
  const auto infinite = [](const float* u) { return u[0] < 0.2 ? INFINITY : u[0]; };
  for (const Method method : {plain(), sobol()}) {
    const Table none = summaryOf({1, [](const float* /*u*/) { return NAN; }}, {method, 1024});
    CHECK(csvLine(none.at(0)) == "mean,,,");
    CHECK(csvLine(none.at(5)) == "p50,,,");
    CHECK(none.at(9)["value"] == "1");
    const Table some = summaryOf({1, infinite}, {method, 1024});
    CHECK(csvLine(some.at(1)) == "deviation,,,");
    CHECK(some.at(8)["value"] == "inf");
    const Table same = summaryOf({1, [](const float* /*u*/) { return 3; }}, {method, 1024});
    CHECK(csvLine(same.at(0)) == "mean,3,,");
    CHECK(csvLine(same.at(1)) == "deviation,0,0,");
  }
  const Table one = summaryOf({1, [](const float* /*u*/) { return 3; }}, {plain(), 1});
  CHECK(csvLine(one.at(0)) == "mean,3,,");
  CHECK(csvLine(one.at(5)) == "p50,3,,");
}

TEST_CASE("asked for the hit's indices, an input that is little of the value can lead") {
  // u0 is most of the value's variance. The hit is u1 < 0.1 or u2 < 0.02, and never u0.
  const Formula formula(
      3,
      [](const float* u) {
        return (u[1] < 0.1F || u[2] < 0.02F ? 1 : -1) * (1e-6 + std::pow(u[0], 20.0));
      },
      true);
  const Findings ofHit = findingsOf(formula, {sobol(), 1 << 18}, 1, "hit");
  const double variance = 0.118 * 0.882;
  const std::vector<FactorIndices>& indices = ofHit.sensitivity.indices;
  CHECK(indices.at(0).total.value == 0);
  CHECK(std::fabs(indices.at(1).first.value - 0.09 * 0.98 * 0.98 / variance) < 0.01);
  CHECK(std::fabs(indices.at(2).first.value - 0.0196 * 0.9 * 0.9 / variance) < 0.01);

  const FormulaTrials trials(formula, sobol(), 1);
  CHECK(leadingInputs(ofHit, trials.layout()) == std::vector<int>{1, 2});
  CHECK(leadingInputs(findingsOf(formula, {sobol(), 1 << 18}), trials.layout()) ==
        std::vector<int>{0, 1});
}
