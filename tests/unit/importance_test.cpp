#include "framework.h"

#include <algorithm>

#include "../../src/analysis/estimate/plan.h"
#include "../../src/analysis/importance/findings.h"
#include "../../src/analysis/importance/points.h"
#include "../../src/analysis/importance/search.h"
#include "../../src/scenario/draw.h"

using namespace mc;              // NOLINT(google-build-using-namespace)
using namespace mc::importance;  // NOLINT(google-build-using-namespace)

namespace {

// One trial's standard normals.
struct Inputs {
  const float* first;

  float operator[](ptrdiff_t dimension) const { return first[dimension * kBlockWidth]; }
};

// A hit is a margin below 0.
template <int Dimensions, float (*Margin)(Inputs)>
Model modelOf() {
  return {Dimensions, Dimensions,
          [](const float* points, float* inputs) {
            std::copy_n(points, Dimensions * kBlockWidth, inputs);
          },
          [](const float* inputs, Outcomes& outcomes) {
            for (int lane = 0; lane < kBlockWidth; ++lane) {
              outcomes.values[lane] = Margin({inputs + lane});
              outcomes.marks[lane] = outcomes.values[lane] < 0 ? 1 : 0;
            }
          }};
}

double above(double score) { return std::erfc(score / M_SQRT2) / 2; }

float shell(Inputs z) {
  float margin = 80;
  for (int at = 0; at < 10; ++at) margin -= z[at] * z[at];
  return margin;
}
constexpr double kShell = 5.0204643e-13;

// The value gives no sign of the square at (-4, 3), and leads the other way.
template <int HalfSideInMillionths>
float hiddenSquare(Inputs z) {
  const float distance = std::max(std::fabs(z[0] + 4), std::fabs(z[1] - 3));
  return distance < HalfSideInMillionths * 1e-6F ? -1 : 7 - z[0];
}
double probabilityOfSquare(double half) {
  return (above(4 - half) - above(4 + half)) * (above(3 - half) - above(3 + half));
}

// No scout lands in so small a square, but the value leads there.
float tinySquare(Inputs z) { return std::max(std::fabs(z[0] + 4), std::fabs(z[1] - 3)) - 2e-4F; }

float corner(Inputs z) { return std::max(0.7F - z[0], z[1] + 3.5F); }

Mixture roundNormal(int dimensions, float deviation) {
  return {{1, Point(dimensions), Point(dimensions, deviation), {}}};
}

Totals count(Model model, const Mixture& mixture, Range trials, uint64_t seed, int threads = 1) {
  BlockCounter counter(model, cpuWith(threads), seed);
  return {trials.end, 0, counter.run(weighingTask(mixture, trials)).counters, {}};
}

HitCount hitCountOf(const Totals& totals) { return methodNamed("importance").hitCountOf(totals); }

Search searchIn(Model model, uint64_t seed, int threads = 1) {
  Context context(model, cpuWith(threads), seed);
  return search({}, context);
}

// What is doubted of an estimate of the chance that integers(1, Count) is `Wanted`, and its error.
template <int Count, int Wanted>
std::pair<Strings, double> estimateOneInteger() {
  const Model model = {
      1, 1,
      [](const float* points, float* inputs) {
        for (int lane = 0; lane < kBlockWidth; ++lane)
          inputs[lane] = static_cast<float>(
              1 + choiceOf(uniformDrawAt(
                               std::min(std::max(points[lane], -kDeepestNormal), +kDeepestNormal)),
                           Count));
      },
      [](const float* inputs, Outcomes& outcomes) {
        for (int lane = 0; lane < kBlockWidth; ++lane) {
          outcomes.values[lane] = std::fabs(inputs[lane] - Wanted);
          outcomes.marks[lane] = inputs[lane] == Wanted ? 1 : 0;
        }
      }};
  Context context(model, cpuWith(1), 1);
  const Findings findings =
      search({{"k", "", distributions::integers(1, Count), false, 1, 0}}, context).findings;
  const Totals total = count(model, findings.mixture, {0, 1 << 20}, 1);
  return {doubtsAbout(total, findings), hitCountOf(total).proportion() * Count - 1};
}

bool anySays(const Strings& sentences, const char* words) {
  return contains(join(sentences, " "), words);
}

Totals totalsOf(std::initializer_list<std::pair<int, uint64_t>> hitsByExponent, uint64_t trials) {
  Totals totals = {trials, 0, std::vector<uint64_t>(kWeightCounters), {}};
  for (const auto& hits : hitsByExponent) totals.counters[127 + hits.first] = hits.second;
  return totals;
}

}  // namespace

TEST_CASE("rounding a weight to a power of two keeps its mean") {
  for (const float weight : {1.0F, 0.75F, 49.0F, 3.1e-13F, 1.9999e-30F}) {
    double sum = 0;
    for (uint32_t step = 0; step < 1 << 16; ++step)
      sum += weightOfClass(weightClassOf(weight, step << 16));
    CHECK(std::fabs(sum / 65536 / weight - 1) < 2e-5);
  }
}

TEST_CASE(
    "weighted hits give their mean and its interval, and a tolerance waits out a heavy tail") {
  const HitCount even = hitCountOf(totalsOf({{-10, 600}, {-9, 200}}, 1000));
  CHECK(even.proportion() == 1.0 / 1024);
  CHECK(even.halfWidth() * 1024 == doctest::Approx(1.959964 * std::sqrt(0.4 / 1000)));
  CHECK_FALSE(even.hasHeavyTail());

  const Goal goal(methodNamed("importance"), "1%", 0);
  const auto withOneAt = [](int exponent, uint64_t trials) {
    return hitCountOf(totalsOf({{-40, trials / 2}, {exponent, 1}}, trials));
  };
  CHECK(goal.judge(withOneAt(-39, 1 << 20)) == Verdict::Met);
  REQUIRE(withOneAt(-30, 1 << 20).halfWidth() < goal.halfWidthWanted(withOneAt(-30, 1 << 20)));
  CHECK(goal.judge(withOneAt(-30, 1 << 20)) == Verdict::GoOn);
  CHECK(goal.judge(withOneAt(-26, kTrialsToTameATail)) == Verdict::HeavyTail);
}

TEST_CASE("trials count alike however they are cut up") {
  const Model model = modelOf<10, shell>();
  const Mixture mixture = withWidePart(roundNormal(10, 3));
  const Totals parts =
      totalOf({count(model, mixture, {0, 37}, 5), count(model, mixture, {37, 40}, 5),
               count(model, mixture, {40, 9001}, 5, 3)});
  CHECK(parts.counters == count(model, mixture, {0, 9001}, 5).counters);
  CHECK(parts.hitCount().hits() > 4000);
}

TEST_CASE("over 100 seeds the interval holds the shell's probability") {
  int held = 0;
  for (uint64_t seed = 1; seed <= 100; ++seed) {
    const Estimate found =
        hitCountOf(
            count(modelOf<10, shell>(), withWidePart(roundNormal(10, 2.9F)), {0, 1 << 15}, seed))
            .estimate();
    REQUIRE(found.halfWidth() < 0.06 * kShell);
    held += found.low <= kShell && kShell <= found.high ? 1 : 0;
  }
  CHECK(held >= 90);
  CHECK(held <= 99);
}

TEST_CASE(
    "a mixture that covers one side of the shell is found out, though its interval is narrow") {
  Mixture oneSide = roundNormal(10, 1);
  oneSide[0].means[0] = 9;
  Points hits(10, 0);
  for (int at = 0; at < 10; ++at) {
    Point hit(10);
    hit[at] = 9;
    hits.append(Points(hit), 0);
  }
  Findings findings = {};
  findings.heldOut.resize(kWeightClasses);
  for (const float weight : weightsOf(oneSide, hits, {modelOf<10, shell>(), cpuWith(1), 1})) {
    ++findings.heldOut[weightClassOf(weight, 0)];
  }
  const Totals total = count(modelOf<10, shell>(), oneSide, {0, 1 << 18}, 1);
  REQUIRE(hitCountOf(total).estimate().high < kShell / 10);
  CHECK(anySays(doubtsAbout(total, findings), "heavy tail"));
  CHECK(anySays(doubtsAbout(totalsOf({{-58, 1 << 17}}, 1 << 18), findings),
                "90% of the search's hits"));
}

TEST_CASE("a small far region with most of the probability is found, on any number of threads") {
  const Model model = modelOf<2, hiddenSquare<10000>>();
  const Search found = searchIn(model, 1);
  const double square = probabilityOfSquare(0.01);
  const Totals total = count(model, found.findings.mixture, {0, 1 << 19}, 1);
  CHECK(std::fabs(hitCountOf(total).proportion() / (square + above(7)) - 1) < 0.01);
  CHECK(doubtsAbout(total, found.findings).empty());

  REQUIRE(found.regions.size() == 2);
  CHECK(std::fabs(found.regions[0].share - square / (square + above(7))) < 0.001);
  CHECK(std::hypot(found.regions[0].point[0] + 3.99, found.regions[0].point[1] - 2.99) < 0.002);
  CHECK(std::hypot(found.regions[1].point[0] - 7, found.regions[1].point[1]) < 0.002);
  CHECK(tabulate(searchIn(model, 1, 3).findings.mixture) == tabulate(found.findings.mixture));
}

TEST_CASE("a region that only one search finds is reported") {
  const Model model = modelOf<2, hiddenSquare<1000>>();
  const Findings findings = searchIn(model, 3).findings;
  CHECK(anySays(doubtsAbout(count(model, findings.mixture, {0, 1 << 19}, 1), findings),
                "searches disagree"));
}

TEST_CASE("the value leads to a region that is too small to meet by chance") {
  const Model model = modelOf<2, tinySquare>();
  const Totals total = count(model, searchIn(model, 1).findings.mixture, {0, 1 << 19}, 1);
  CHECK(std::fabs(hitCountOf(total).proportion() / probabilityOfSquare(2e-4) - 1) < 0.02);
}

TEST_CASE("steps of any shares and edges give weights that undo them") {
  Mixture product = roundNormal(3, 1);
  product[0].steps = {{{-kOutermostEdge, 1}, {0.5F, 2}, {1, 1}, {2, 3}},
                      {{-kOutermostEdge, 5}, {-3, 1}},
                      {{-kOutermostEdge, 1}}};
  const HitCount found = hitCountOf(count(modelOf<3, corner>(), product, {0, 1 << 20}, 1));
  CHECK(std::fabs(found.proportion() / (above(0.7) * above(3.5)) - 1) < 0.01);
}

TEST_CASE("one integer among millions is beyond what a score resolves, and one among 1000 is not") {
  CHECK(anySays(estimateOneInteger<8000000, 6000001>().first, "above all in 'k'"));
  const auto ordinary = estimateOneInteger<1000, 751>();
  CHECK(ordinary.first.empty());
  CHECK(std::fabs(ordinary.second) < 0.01);
}
