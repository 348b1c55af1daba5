#include "framework.h"

#include <algorithm>
#include <limits>
#include <random>

#include "../../src/trial/vocabulary.h"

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

TEST_CASE("the normal quantile inverts erf, out to the last cell") {
  const auto error = [](float drawn) -> double {
    const float centred = (std::floor(drawn * (1 << 21)) + 0.5F) / (1 << 21);
    const double z = mc::normalQuantile((1 + centred) / 2, (1 - centred) / 2);
    const double slope = std::sqrt(2 / kPi) * std::exp(-z * z / 2);
    return (std::erf(z / std::sqrt(2.0)) - centred) / slope / z;
  };
  CHECK(worst(-0.9999, 0.9999, error) < 2e-6);
  CHECK(worst(0.9999, 1 - 1.0 / (1 << 21), error) < 2e-6);
}

TEST_CASE("an outcome that is NaN is a miss") {
  CHECK(mc::Outcome(1, true).hit());
  CHECK_FALSE(mc::Outcome(kNan, true).hit());
  CHECK_FALSE(mc::Outcome::ratioWithin(kNan, 1, 1.0F).hit());
  CHECK_FALSE(mc::Outcome::ratioWithin(0, 0, 1.0F).hit());
  CHECK_FALSE(mc::Outcome::ratioWithin(1, -1, -5.0F).hit());
}
