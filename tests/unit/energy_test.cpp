#include "framework.h"

#include <cmath>
#include <random>

#include "../../src/timing/samples.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

TEST_CASE("watts are right wherever the counter's steps fall, and hold none of the idle time") {
  std::mt19937 random(475);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random);
  };
  for (int card = 0; card < 200; ++card) {
    const double period = between(0.01, 0.1);
    const double phase = between(0, period);
    const double watts = between(150, 700);
    const double idleWatts = 100;
    double now = 0;  // the work starts then
    const auto counter = [&]() -> std::uint64_t {
      const double step = std::floor((now + phase) / period) * period - phase;
      return static_cast<std::uint64_t>(1e9 + 1e3 * step * (step < 0 ? idleWatts : watts));
    };
    CHECK(wattsBetweenSteps(counter, [&] { return now += 0.001; }) ==
          doctest::Approx(watts).epsilon(0.005));
  }
}

TEST_CASE("a counter that stands still or goes back gives no watts, and the work stops") {
  double now = 0;
  const auto wait = [&] { return now += 0.001; };
  CHECK_THROWS_WITH(wattsBetweenSteps([] { return 5; }, wait),
                    "the card's energy counter stands still");
  std::uint64_t falling = 1000;
  CHECK_THROWS_WITH(wattsDuring([&] { return --falling; }, [] {}),
                    "the card's energy counter went backwards");
}
