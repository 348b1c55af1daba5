#include "framework.h"

#include <algorithm>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

#include "../../src/scenario/vocabulary.h"

namespace {

constexpr double kPi = 3.14159265358979323846;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// The largest of error(x) over seeded x between the limits. NaN counts as infinitely wrong.
template <typename Error>
double worst(double low, double high, const Error& error) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> pick(low, high);
  double largest = 0;
  for (int sample = 0; sample < 200000; ++sample) {
    const double size = std::fabs(error(static_cast<float>(pick(random))));
    largest = std::isnan(size) ? HUGE_VAL : std::max(largest, size);
  }
  return largest;
}

double radians(float degrees) { return std::fmod(static_cast<double>(degrees), 360) * kPi / 180; }
double wide(float x) { return x; }

}  // namespace

TEST_CASE("sine, cosine and tangent in degrees match libm at any angle") {
  for (const double reach : {1e-3, 90.0, 720.0, 1e6, 1e9}) {
    CAPTURE(reach);
    CHECK(worst(-reach, reach, [](float x) { return mc::sinDeg(x) - std::sin(radians(x)); }) <
          3e-7);
    CHECK(worst(-reach, reach, [](float x) { return mc::cosDeg(x) - std::cos(radians(x)); }) <
          3e-7);
    CHECK(worst(-reach, reach, [](float x) {
            return std::fmod(x, 90.0F) == 0 ? 0 : mc::tanDeg(x) / std::tan(radians(x)) - 1;
          }) < 5e-7);
  }
  CHECK(mc::sinDeg(180.0F) == 0);
  CHECK(mc::sinDeg(-360.0F) == 0);
}

TEST_CASE("sine, cosine and tangent in radians match libm at any angle") {
  for (const double reach : {1e-3, 7.0, 1e6, 1e15}) {
    CAPTURE(reach);
    CHECK(worst(-reach, reach, [](float x) { return mc::sin(x) - std::sin(wide(x)); }) < 3e-7);
    CHECK(worst(-reach, reach, [](float x) { return mc::cos(x) - std::cos(wide(x)); }) < 3e-7);
    CHECK(worst(-reach, reach, [](float x) -> double {
            const double tangent = std::tan(wide(x));
            return (mc::tan(x) - tangent) / (1 + tangent * tangent);
          }) < 5e-7);
  }
}

TEST_CASE("an angle with known bounds gives the same bits as any other") {
  const auto difference = [](float x) {
    return std::fabs(mc::sinDeg(mc::Value{x, -90, 90}) - mc::sinDeg(x)) +
           std::fabs(mc::cosDeg(mc::Value{x, -90, 90}) - mc::cosDeg(x));
  };
  CHECK(worst(-90, 90, difference) == 0);
  CHECK(worst(89.999, 90, difference) == 0);
}

TEST_CASE("exp, log and sqrt match libm") {
  CHECK(worst(-87, 88.7, [](float x) { return mc::exp(x) / std::exp(wide(x)) - 1; }) < 2e-7);
  const auto logError = [](float x) {
    return x == 1 ? mc::log(x) : mc::log(x) / std::log(wide(x)) - 1;
  };
  CHECK(worst(0.4, 2.5, logError) < 3e-7);
  CHECK(worst(-148, 127, [&](float power) { return logError(std::exp2(power)); }) < 3e-7);
  CHECK(worst(-126, 127, [](float power) {
          return mc::logOfOrdinary(std::exp2(power)) - mc::log(std::exp2(power));
        }) == 0);
  CHECK(worst(0, 1e6,
              [](float x) { return mc::sqrt(x) - static_cast<float>(std::sqrt(wide(x))); }) == 0);
}

TEST_CASE("special values come out as libm's do") {
  CHECK(mc::exp(0) == 1);
  CHECK(mc::exp(-kInfinity) == 0);
  CHECK(mc::exp(100) == kInfinity);
  CHECK(mc::log(0) == -kInfinity);
  CHECK(mc::log(kInfinity) == kInfinity);
  for (const float result :
       {mc::exp(kNan), mc::log(kNan), mc::log(-1), mc::sqrt(-1), mc::sin(kInfinity),
        mc::cosDeg(kNan), mc::min(1, kNan), mc::min(kNan, 1), mc::max(1, kNan), mc::max(kNan, 1)}) {
    CHECK(std::isnan(result));
  }
}

TEST_CASE("the normal inverse CDF inverts erf, out to the last stratum") {
  const auto error = [](float drawn) -> double {
    const float centred = (std::floor(drawn * (1 << 21)) + 0.5F) / (1 << 21);
    const double z = mc::normalQuantile((1 + centred) / 2, (1 - centred) / 2);
    const double slope = std::sqrt(2 / kPi) * std::exp(-z * z / 2);
    return (std::erf(z / std::sqrt(2.0)) - centred) / slope / z;
  };
  CHECK(worst(-0.9999, 0.9999, error) < 2e-6);
  CHECK(worst(0.9999, 1 - 1.0 / (1 << 21), error) < 2e-6);
}

TEST_CASE("the normal inverse CDF holds for shares down to 1e-29") {
  CHECK(worst(-29, -5, [](float power) -> double {
          const auto share = static_cast<float>(std::pow(10.0, power));
          const double z = mc::normalQuantile(share, 1 - share);
          const double slope = std::exp(-z * z / 2) / std::sqrt(2 * kPi);
          return (std::erfc(-z / std::sqrt(2.0)) / 2 - share) / slope / z;
        }) < 2e-6);
}

TEST_CASE("pow matches libm, and is exact where a float can hold the result") {
  const auto error = [](float x, float y) {
    return mc::more::pow(x, y) / std::pow(wide(x), wide(y)) - 1;
  };
  for (const float y : {-0.8F, 0.5F, 1 / 3.0F}) {
    CHECK(worst(-148, 127, [&](float power) { return error(std::exp2(power), y); }) < 7e-8);
  }
  CHECK(worst(-36, 36, [&](float y) { return error(10, y); }) < 7e-8);
  CHECK(worst(-250, 250, [&](float y) { return error(1.41F, y); }) < 7e-8);
  CHECK(worst(0.9999, 1.0001, [&](float x) { return error(x, 800000); }) < 7e-8);
  CHECK(worst(-9, -0.1, [&](float x) { return std::fabs(error(x, 7)) + std::fabs(error(x, -2)); }) <
        14e-8);
  CHECK(worst(-255, 255, [](float any) {
          const float x = std::floor(any);
          return std::fabs(mc::more::pow(x, 3) - x * x * x) +
                 std::fabs(mc::more::pow(x * x, 0.5F) - std::fabs(x));
        }) == 0);
}

TEST_CASE("the inverse angles match libm") {
  for (const double reach : {1e-20, 0.1, 1.0, 4.0, 1e20}) {
    CAPTURE(reach);
    CHECK(worst(-reach, reach, [](float x) { return mc::more::atan(x) / std::atan(wide(x)) - 1; }) <
          3e-7);
    CHECK(worst(-reach, reach, [](float x) {
            return mc::more::atan2(-0.7F, x) / std::atan2(wide(-0.7F), wide(x)) - 1;
          }) < 3e-7);
  }
  for (const double from : {-1.0, 0.9999}) {
    CHECK(worst(from, 1, [](float x) { return mc::more::asin(x) / std::asin(wide(x)) - 1; }) <
          3e-7);
    CHECK(worst(from, 1, [](float x) {
            return x == 1 ? mc::more::acos(x) : mc::more::acos(x) / std::acos(wide(x)) - 1;
          }) < 3e-7);
  }
}

TEST_CASE("powers and inverse angles of special values come out as libm's do") {
  const auto agree = [](float ours, float theirs) {
    if (std::isnan(theirs)) return std::isnan(ours);
    return std::signbit(ours) == std::signbit(theirs) &&
           (ours == theirs || std::fabs(ours / theirs - 1) < 3e-7F);
  };
  std::vector<float> specials = {kNan};
  for (const float size : {0.0F, 0.5F, 1.0F, 2.0F, 3.0F, 1e30F, kInfinity}) {
    specials.insert(specials.end(), {size, -size});
  }
  for (const float x : specials) {
    CAPTURE(x);
    CHECK(agree(mc::more::asin(x), std::asin(x)));
    CHECK(agree(mc::more::acos(x), std::acos(x)));
    for (const float y : specials) {
      CAPTURE(y);
      CHECK(agree(mc::more::pow(x, y), std::pow(x, y)));
      CHECK(agree(mc::more::atan2(y, x), std::atan2(y, x)));
    }
  }
}

namespace scenario {

TEST_CASE("a scenario's floor and pow are floats, whatever it passes them") {
  const Value input = {-2.5F, -9, 9};
  CHECK(std::is_same<decltype(floor(input)), float>::value);
  CHECK(floor(input) == -3);
  CHECK(std::is_same<decltype(pow(input, 2)), float>::value);
  CHECK(pow(input, 2) == 6.25F);
  CHECK(atan2(1.0, input) == mc::more::atan2(1, -2.5F));
}

}  // namespace scenario

TEST_CASE("a hit is a hit whatever its value, and a ratio that is NaN is a miss") {
  CHECK(mc::Outcome(1, true).hit());
  CHECK(mc::Outcome(kNan, true).hit());
  CHECK_FALSE(mc::isAccident(mc::Outcome::none().value()));
  CHECK(mc::isAccident(mc::Outcome::ratioWithin(kNan, 1, 1.0F).undivided()));
  CHECK(mc::isAccident(mc::Outcome::ratioWithin(1, kNan, 1.0F).undivided()));
  CHECK(mc::isAccident(mc::Outcome::ratioWithin(1, kNan, 1.0F).value()));
  CHECK_FALSE(mc::isAccident(mc::Outcome::ratioWithin(kNan, -1, 1.0F).undivided()));
  CHECK_FALSE(mc::Outcome::ratioWithin(kNan, 1, 1.0F).hit());
  CHECK_FALSE(mc::Outcome::ratioWithin(0, 0, 1.0F).hit());
  CHECK_FALSE(mc::Outcome::ratioWithin(1, -1, -5.0F).hit());
}

TEST_CASE("the normal CDF matches erfc in both tails") {
  const auto error = [](float z) {
    return mc::normalShares(z).below / (std::erfc(-wide(z) / std::sqrt(2.0)) / 2) - 1;
  };
  CHECK(worst(-12.9, 12.9, error) < 6e-7);
  CHECK(worst(-1, 1, error) < 6e-7);
  CHECK(worst(-20, 20,
              [](float z) { return mc::normalShares(z).above - mc::normalShares(-z).below; }) == 0);
  CHECK(scenario::normalCdf(-kInfinity) == 0);
  CHECK(scenario::normalCdf(kInfinity) == 1);
  CHECK(std::isnan(scenario::normalCdf(kNan)));
}

TEST_CASE("min and max take any number of arguments, and keep a NaN in any place") {
  const mc::Value input = {-2.5F, -9, 9};
  CHECK(scenario::min(3, input, 1.0) == -2.5F);
  CHECK(scenario::max(3, input, 1.0, 4) == 4);
  for (int place = 0; place < 8; ++place) {
    float x[8] = {};
    x[place] = -1;
    CHECK(scenario::min(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]) == -1);
    x[place] = kNan;
    CHECK(std::isnan(scenario::max(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7])));
  }
}
