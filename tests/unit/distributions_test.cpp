#include "framework.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include "../../src/scenario/description.h"
#include "../../src/scenario/draws.h"

namespace {

using mc::Distribution;
using mc::Draws;
using mc::distributions::Cdf;
using mc::distributions::Fault;
using std::int64_t;

constexpr double kPi = 3.14159265358979323846;
constexpr double kDrawShare = 1.0 / Draws::kCount;

// The textbook's distribution functions, from libm and sharing nothing with the product.
using Textbook = std::function<Cdf(double)>;

Cdf standardNormal(double z) {
  return {std::erfc(-z / std::sqrt(2.0)) / 2, std::erfc(z / std::sqrt(2.0)) / 2};
}

Textbook normalOf(double mean, double deviation) {
  return [=](double x) { return standardNormal((x - mean) / deviation); };
}

Textbook lognormalOf(double mean, double deviation) {
  const double variance = std::log1p(std::pow(deviation / mean, 2));
  return [=](double x) {
    return standardNormal((std::log(std::max(x, 0.0) / mean) + variance / 2) / std::sqrt(variance));
  };
}

Textbook gumbelOf(double mean, double deviation) {
  return [=](double x) -> Cdf {
    const double t = std::exp(-(x - mean) / deviation * kPi / std::sqrt(6.0) - 0.57721566490153286);
    return {std::exp(-t), -std::expm1(-t)};
  };
}

Textbook weibullOf(double shape, double scale) {
  return [=](double x) -> Cdf {
    const double t = std::pow(std::max(x, 0.0) / scale, shape);
    return {-std::expm1(-t), std::exp(-t)};
  };
}

Textbook triangularOf(double low, double mode, double high) {
  return [=](double any) -> Cdf {
    const long double x = std::min(std::max(any, low), high);
    const long double below = x < mode || mode == high
                                  ? (x - low) * (x - low) / (high - low) / (mode - low)
                                  : 1 - (high - x) * (high - x) / (high - low) / (high - mode);
    return {static_cast<double>(below), static_cast<double>(1 - below)};
  };
}

Textbook truncatedOf(const Textbook& whole, double low, double high) {
  const auto between = [=](double a, double b) {
    return whole(a).below < 0.5 ? whole(b).below - whole(a).below : whole(a).above - whole(b).above;
  };
  return [=](double any) -> Cdf {
    const double x = std::min(std::max(any, low), high);
    return {between(low, x) / between(low, high), between(x, high) / between(low, high)};
  };
}

struct Case {
  Distribution distribution;
  Textbook textbook;
  double blur;  // how far a value may be off, beyond 4e-7 of itself
};

std::vector<Case> casesWithTails() {
  using namespace mc::distributions;  // NOLINT(google-build-using-namespace)
  return {
      {normal(0, 1), normalOf(0, 1), 0},
      {normal(78064, 11710), normalOf(78064, 11710), 0},
      {lognormal(300, 30), lognormalOf(300, 30), 0},
      {lognormal(1, 5), lognormalOf(1, 5), 0},
      {gumbel(1500, 350), gumbelOf(1500, 350), 0},
      {gumbel(-2, 0.5), gumbelOf(-2, 0.5), 0},
      {exponential(3), weibullOf(1, 3), 0},
      {weibull(0.5, 2), weibullOf(0.5, 2), 0},
      {weibull(12, 400), weibullOf(12, 400), 0},
      {triangular(0, 1, 4), triangularOf(0, 1, 4), 0},
      {triangular(0, 0, 2), triangularOf(0, 0, 2), 0},
      {triangular(-3, 0, 0), triangularOf(-3, 0, 0), 0},
      {truncated(normal(0, 1), 6.5, 1e30), truncatedOf(normalOf(0, 1), 6.5, 1e30), 6e-6},
      {truncated(normal(0, 1), -1, 2), truncatedOf(normalOf(0, 1), -1, 2), 3e-6},
      {truncated(exponential(1), 0, 3), truncatedOf(weibullOf(1, 1), 0, 3), 0},
      {truncated(truncated(gumbel(9, 2), 8, 30), 0, 12), truncatedOf(gumbelOf(9, 2), 8, 12), 0}};
}

// Seeded draws from the lower half, spread evenly and by their order of magnitude.
std::vector<int64_t> someDraws() {
  std::mt19937_64 random(4);
  std::vector<int64_t> numbers = {0};
  for (int sample = 0; sample < 2000; ++sample) {
    const auto number = static_cast<int64_t>(random() % (Draws::kCount / 2));
    numbers.push_back(number);
    numbers.push_back(number >> sample % 50);
  }
  return numbers;
}

// The share that a draw stands for: the middle of its part, or of its stratum if that is left
// whole.
double shareBelow(int64_t number) {
  const int64_t stratum = number / Draws::kPerStratum;
  return stratum < mc::kOuterStrata
             ? (static_cast<double>(number) + 0.5) * kDrawShare
             : (static_cast<double>(stratum) + 0.5) / (1 << mc::kStratumBits);
}

// The share of an input's draws that pass a test which fails from some value on.
template <typename Test>
double shareWhile(const Draws& draws, const Test& passes) {
  int64_t low = -1;
  int64_t high = Draws::kCount;
  while (high - low > 1) {
    const int64_t middle = (low + high) / 2;
    (passes(draws[middle]) ? low : high) = middle;
  }
  return static_cast<double>(high) * kDrawShare;
}

}  // namespace

TEST_CASE("every distribution's draws follow its distribution function, out to 2e-16") {
  for (const Case& tried : casesWithTails()) {
    CAPTURE(mc::textOf(tried.distribution));
    REQUIRE(mc::distributions::faultOf(tried.distribution) == Fault::None);
    const Draws draws(tried.distribution);
    double worstShare = 0;
    double worstRatio = 0;
    for (const int64_t number : someDraws()) {
      const double share = shareBelow(number);
      const double low = draws[number];
      const double high = draws[Draws::kCount - 1 - number];
      const auto blur = [&](double x) { return 4e-7 * std::fabs(x) + tried.blur; };
      for (const double error : {tried.textbook(low - blur(low)).below - share,
                                 share - tried.textbook(low + blur(low)).below,
                                 tried.textbook(high + blur(high)).above - share,
                                 share - tried.textbook(high - blur(high)).above}) {
        worstShare = std::isnan(error) ? 1 : std::max(worstShare, error);
        worstRatio = std::max(worstRatio, (error - 1e-19) / share);
      }
    }
    CHECK(worstShare < 5e-7);
    CHECK(worstRatio < 1e-4);
  }
}

TEST_CASE("the compiler's distribution functions are the textbook's") {
  for (const Case& tried : casesWithTails()) {
    CAPTURE(mc::textOf(tried.distribution));
    for (const double share : {1e-6, 1e-3, 0.01, 0.3, 0.5, 0.9, 0.994, 1 - 1e-6}) {
      const double x = mc::quantileOf(tried.distribution, share);
      const Cdf ours = mc::distributions::cdf(tried.distribution, x);
      CHECK(std::fabs(ours.below - tried.textbook(x).below) <= 1e-7 * ours.below);
      CHECK(std::fabs(ours.above - tried.textbook(x).above) <= 1e-7 * ours.above);
    }
  }
  for (int tenths = -120; tenths <= 120; ++tenths) {
    const double z = tenths / 10.0;
    CHECK(std::fabs(mc::constant::normalAbove(z) / standardNormal(z).above - 1) < 1e-12);
    CHECK(std::fabs(mc::constant::exp(5 * z) / std::exp(5 * z) - 1) < 1e-12);
    CHECK(std::fabs(mc::constant::log(std::exp(5 * z)) - 5 * z) < 1e-12);
  }
}

TEST_CASE("lognormal and Gumbel inputs have the mean and the deviation that they are given") {
  for (const Distribution& distribution :
       {mc::distributions::lognormal(300, 90), mc::distributions::gumbel(300, 90)}) {
    const Draws draws(distribution);
    const int samples = 1 << 17;
    double sum = 0;
    double squares = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const double offset = draws[Draws::kCount / samples / 2 * (2 * sample + 1)] - 300.0;
      sum += offset;
      squares += offset * offset;
    }
    CHECK(std::fabs(sum / samples) < 0.002);
    CHECK(std::fabs(std::sqrt(squares / samples) - 90) < 0.01);
  }
}

TEST_CASE("a normal input passes 5, 5.2 and 7 deviations as often as it should, on each side") {
  const Draws z(mc::distributions::normal(0, 1));
  for (const float limit : {5.0F, 5.2F, 7.0F}) {
    const double wanted = standardNormal(limit).above;
    CHECK(std::fabs(shareWhile(z, [=](float x) { return x < -limit; }) / wanted - 1) < 3e-4);
    CHECK(std::fabs((1 - shareWhile(z, [=](float x) { return x <= limit; })) / wanted - 1) < 3e-4);
  }
}

TEST_CASE("summed over its inputs' draws, RP28 has its known probability") {
  const Draws x(mc::distributions::normal(78064, 11710));
  const Draws y(mc::distributions::normal(0.0104, 0.00156));
  double probability = 0;
  for (int64_t begin = 0, end = 1; begin < Draws::kCount; begin = end) {
    end = std::min(begin + 1 + std::min(begin, Draws::kCount - begin) / 100, +Draws::kCount);
    const float held = y[(begin + end) / 2];
    const double share =
        held <= 0 ? 1 : shareWhile(x, [=](float any) { return any * held < 146.14F; });
    probability += share * static_cast<double>(end - begin) * kDrawShare;
  }
  CHECK(std::fabs(probability / 1.4532947e-7 - 1) < 2e-4);
}

TEST_CASE("truncating one end leaves the other end's tail as fine as it was") {
  for (int tenths = 1; tenths < 60; ++tenths) {
    const double limit = tenths / 10.0;
    const double kept = weibullOf(2, 3)(limit).below;
    const float least =
        Draws(mc::distributions::truncated(mc::distributions::weibull(2, 3), 0, limit))[0];
    CHECK(std::fabs(weibullOf(2, 3)(least).below / kept / shareBelow(0) - 1) < 1e-4);
  }
}

TEST_CASE("no draw lies outside the bounds that a scenario is told") {
  for (const Case& tried : casesWithTails()) {
    CAPTURE(mc::textOf(tried.distribution));
    CHECK(Draws(tried.distribution).atNormal(-40) >=
          mc::distributions::truncationOf(tried.distribution).lowest);
    CHECK(Draws(tried.distribution).atNormal(40) <=
          mc::distributions::truncationOf(tried.distribution).highest);
    CHECK(Draws(tried.distribution)[0] >=
          mc::distributions::truncationOf(tried.distribution).lowest);
    CHECK(Draws(tried.distribution)[Draws::kCount - 1] <=
          mc::distributions::truncationOf(tried.distribution).highest);
  }
}

TEST_CASE("impossible parameters are told apart") {
  using namespace mc::distributions;  // NOLINT(google-build-using-namespace)
  const auto allHave = [](Fault fault, const std::vector<Distribution>& distributions) {
    for (const Distribution& distribution : distributions) {
      CAPTURE(mc::textOf(distribution));
      CHECK(faultOf(distribution) == fault);
    }
  };
  allHave(Fault::NotFinite, {fixed(1e31), normal(NAN, 1), triangular(0, 1, HUGE_VAL),
                             truncated(normal(0, 1), NAN, 1), truncated(uniform(0, 1), 0, NAN)});
  allHave(Fault::Backwards, {uniform(2, 1), triangular(3, 2, 1), truncated(normal(0, 1), 1, 0)});
  allHave(Fault::NotPositive, {normal(0, -1), lognormal(0, 1), lognormal(-1, 0), lognormal(1, -1),
                               gumbel(0, -1), exponential(0), weibull(0, 1), weibull(1, -1)});
  allHave(Fault::ModeOutside, {triangular(0, 2, 1), triangular(0, -1, 1), triangular(1, 2, 1)});
  allHave(Fault::TooWide, {lognormal(1, 1e9), weibull(0.01, 1), weibull(0.06, 1e30)});
  allHave(Fault::NothingLeft, {truncated(normal(0, 1), 8, 9), truncated(exponential(1), -2, -1),
                               truncated(uniform(0, 1), 2, 3), truncated(fixed(1), 2, 3)});
  allHave(Fault::NotAChance, {bernoulli(-0.1), bernoulli(30), bernoulli(1e-13)});
  allHave(Fault::NotWhole,
          {integers(0.5, 3), integers(1.5, 1.5), integers(0, 1e7), integers(1e20, 1e20)});
  allHave(Fault::Backwards, {integers(3, 2)});
  allHave(Fault::CutDiscrete, {truncated(integers(1, 6), 2, 3)});
  allHave(Fault::None, {normal(1e30, 1e30), truncated(normal(0, 1), -HUGE_VAL, 0)});
}

TEST_CASE("a distribution with no spread is a fixed value, and a cut uniform one is uniform") {
  using namespace mc::distributions;  // NOLINT(google-build-using-namespace)
  for (const Distribution& distribution :
       {uniform(2, 2), normal(2, 0), lognormal(2, 0), gumbel(2, 0), triangular(2, 2, 2),
        truncated(fixed(2), 0, 3)}) {
    CHECK((distribution == fixed(2)));
  }
  CHECK((truncated(uniform(0, 4), 1, 9) == uniform(1, 4)));
}

TEST_CASE("a distribution is written with all the digits that it needs, and no more") {
  using namespace mc::distributions;  // NOLINT(google-build-using-namespace)
  CHECK(mc::textOf(uniform(0.1, 1.0 / 3)) == "0.1:0.3333333333333333");
  CHECK(mc::textOf(normal(10, 4)) == "10~4");
  CHECK(mc::textOf(fixed(1000000.25)) == "1000000.25");
  CHECK(mc::textOf(triangular(1, 2, 4)) == "triangular(1,2,4)");
  CHECK(mc::textOf(truncated(exponential(2), 1, HUGE_VAL)) == "truncated(exponential(2),1,1e+30)");
}

TEST_CASE("a normal score gives the value with the same share beyond it, out to 10 deviations") {
  std::vector<Case> cases = casesWithTails();
  cases.push_back(
      {mc::distributions::uniform(0, 4), [](double x) { return Cdf{x / 4, 1 - x / 4}; }, 0});
  for (const Case& tried : cases) {
    CAPTURE(mc::textOf(tried.distribution));
    const Draws draws(tried.distribution);
    double worstRatio = 0;
    for (int step = 0; step <= (tried.distribution.isTruncated ? 60 : 100); ++step) {
      const float z = static_cast<float>(step) / 10;
      const double share = standardNormal(z).above;
      const double low = draws.atNormal(-z);
      const double high = draws.atNormal(z);
      const auto blur = [&](double x) { return 1e-6 * std::fabs(x) + tried.blur + 1e-37; };
      for (const double error : {tried.textbook(low - blur(low)).below - share,
                                 share - tried.textbook(low + blur(low)).below,
                                 tried.textbook(high + blur(high)).above - share,
                                 share - tried.textbook(high - blur(high)).above}) {
        const double ofTextbook = tried.distribution.shape == mc::Shape::Triangular ? 1e-18 : 0;
        worstRatio = std::isnan(error) ? 1 : std::max(worstRatio, (error - ofTextbook) / share);
      }
    }
    CHECK(worstRatio < 1e-4);
  }
}

TEST_CASE("the quick draw has the plain one's bits in every inner stratum") {
  int outer = 0;
  int different = 0;
  for (uint32_t stratum = 0; stratum < 1U << mc::kStratumBits; ++stratum) {
    const float midpoint = mc::midpointOf(stratum);
    outer += mc::isOuter(midpoint);
    different +=
        mc::balanceOf(mc::innerDrawOf(midpoint, 0)).product < mc::kLift;  // outside the table
    different +=
        !mc::isOuter(midpoint) && mc::normalScoreOf(mc::innerDrawOf(midpoint, 0)) !=
                                      mc::normalScoreOf(mc::uniformDrawOf(midpoint, stratum));
  }
  CHECK(outer == 2 * mc::kOuterStrata);
  CHECK(different == 0);
}

TEST_CASE("the tabled normal score is right to 2e-6 in every stratum") {
  double worst = 0;
  for (uint32_t stratum = 0; stratum < 1U << mc::kStratumBits; ++stratum) {
    const mc::UniformDraw at = mc::uniformDrawOf(mc::midpointOf(stratum), 0x80000000);
    const double score = mc::normalScoreOf(at);
    const double size = std::fabs(score);
    const double excess = std::erfc(size / M_SQRT2) / 2 - std::min(at.below, at.above);
    worst = std::max(worst, std::fabs(excess / mc::constant::normalDensity(size) / size));
    REQUIRE((score < 0) == (at.below < at.above));
  }
  CHECK(worst < 2e-6);
}

TEST_CASE("a Bernoulli input has its chance to 3e-14, and to 1e-15 when that is small") {
  for (const double chance : {1e-12, 3e-7, 0.1, 0.5, 0.731, 1 - 1e-9}) {
    CAPTURE(chance);
    const Draws draws(mc::distributions::bernoulli(chance));
    const double drawn = 1 - shareWhile(draws, [](float x) { return x == 0; });
    CHECK(std::fabs(drawn - chance) < 1e-15 + 1e-7 * std::min({chance, 1 - chance, 2.4e-7}));
    CHECK(draws[Draws::kCount - 1] == 1);
  }
}

TEST_CASE("a million whole numbers, or measured values, are equally likely") {
  const int count = 1000003;
  std::vector<float> data(2 + count);
  for (int at = 0; at < count; ++at) data[2 + at] = static_cast<float>(at - 5);
  const char* bytes = reinterpret_cast<const char*>(data.data());
  for (const Distribution& distribution : {mc::distributions::integers(-5, count - 6),
                                           mc::distributions::measured("file", bytes, 2, count)}) {
    const Draws draws(distribution);
    double worst = 0;
    for (int passed = 1; passed < count; passed += 1 + passed / 20) {
      const auto last = static_cast<float>(passed - 6);
      const double share = static_cast<double>(passed) / count;
      worst =
          std::max(worst, std::fabs(shareWhile(draws, [=](float x) { return x <= last; }) - share));
      worst = std::max(worst, std::fabs(mc::distributions::cdf(distribution, last).below - share));
    }
    CHECK(worst < 1e-15);
    CHECK(draws[Draws::kCount - 1] == count - 6);
    CHECK(draws.atNormal(-40) == -5);
    CHECK(draws.atNormal(40) == count - 6);
    CHECK(std::fabs(draws.atNormal(1) + 5.5 - standardNormal(1).below * count) < 1);
  }
}
