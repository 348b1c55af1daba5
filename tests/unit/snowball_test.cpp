#include "framework.h"

#include <random>

#include "../../src/sampling/rng.h"
#include "../../src/scenario/reference.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

// The handout's formula in double precision, sharing nothing with the product: how far the ball is
// inside the truck's length, negative for a miss.
double margin(double tx, double txv, double ty, double sv, double theta, double halflen) {
  const double radians = theta * std::acos(-1.0) / 180;
  const double t = ty / (sv * std::sin(radians));
  if (!(t >= 0) || std::isinf(t)) return -1;
  return halflen - std::fabs(sv * std::cos(radians) * t - (tx + txv * t));
}

double exactFor(const snowball::Ranges& ranges) { return snowball::ExactProbability(ranges)(); }

double draw(std::mt19937_64& random, Interval range) {
  return range.low + range.width() * std::generate_canonical<double, 53>(random);
}

uint64_t simulate(const snowball::Ranges& in, uint64_t trials, std::mt19937_64& random) {
  uint64_t hits = 0;
  for (uint64_t trial = 0; trial < trials; ++trial) {
    hits += margin(draw(random, in.tx), draw(random, in.txv), draw(random, in.ty),
                   draw(random, in.sv), draw(random, in.theta), draw(random, in.halflen)) > 0;
  }
  return hits;
}

}  // namespace

TEST_CASE("each trial agrees with the handout's formula, unless it is too close to call") {
  uint64_t wrong = 0;
  uint64_t tooClose = 0;
  const auto compare = [&](uint64_t /*trial*/, const Words& words) {
    const Values in = valuesOf(words);
    const double inside = margin(in.at[0], in.at[1], in.at[2], in.at[3], in.at[4], in.at[5]);
    if (std::fabs(inside) < 1e-4) {
      ++tooClose;
    } else {
      wrong += isHit(in) != (inside > 0);
    }
  };
  forEachTrial(7, {0, 2000000}, compare);
  CHECK(wrong == 0);
  CHECK(tooClose < 20);
}

TEST_CASE("the outcome agrees with the formula for any angle and any signs") {
  std::mt19937_64 random(2);
  const auto any = [&](float reach) {
    return Value{static_cast<float>(draw(random, {-reach, reach})), -reach, reach};
  };
  int hits = 0;
  int wrong = 0;
  for (int trial = 0; trial < 200000; ++trial) {
    const scenario::Inputs in = {any(20), any(20), any(40), any(40), any(1000), any(40)};
    const double inside = margin(in.tx, in.txv, in.ty, in.sv, in.theta, in.halflen);
    hits += inside > 0;
    wrong += std::fabs(inside) > 1e-2 && scenario::outcome(in).hit() != (inside > 0);
  }
  CHECK(hits > 1000);
  CHECK(wrong == 0);
}

TEST_CASE("quadrature gives the known exact values, which the header states too") {
  CHECK(std::fabs(expectation().probability - scenario::kReference.probability) < 1e-9);
  CHECK(std::fabs(exactFor({{-10, 10}, {10, 30}, {45, 55}, {10, 30}, {10, 90}, {20, 20}}) -
                  scenario::kProject1Reference.probability) < 1e-9);
  CHECK(std::fabs(exactFor({{-10, 10}, {15, 35}, {40, 50}, {10, 40}, {20, 60}, {15, 30}}) -
                  0.469711067) < 1e-9);
}

TEST_CASE("quadrature finds a rare event that can be worked out by hand") {
  // A parked truck, 0.002 ft long and 50 ft ahead, covers 2 atan(0.001 / 50) of a full turn.
  const double wanted = 2 * std::atan(0.001 / 50) / (2 * std::acos(-1.0));
  const double got = exactFor({{0, 0}, {0, 0}, {50, 50}, {5, 30}, {-180, 180}, {0.001, 0.001}});
  CHECK(std::fabs(got / wanted - 1) < 1e-6);
}

TEST_CASE("quadrature agrees with simulation for seeded ranges of every kind") {
  std::mt19937_64 random(3);
  const auto range = [&](double low, double high) -> Interval {
    const double a = draw(random, {low, high});
    const double b = random() % 3 == 0 ? a : draw(random, {low, high});
    return {std::min(a, b), std::max(a, b)};
  };
  int withHits = 0;
  for (int round = 0; round < 40; ++round) {
    const snowball::Ranges ranges = {range(-20, 20), range(-20, 20),   range(-20, 50),
                                     range(-10, 50), range(-400, 400), range(-5, 60)};
    const uint64_t hits = simulate(ranges, 100000, random);
    withHits += hits > 0;
    CAPTURE(round);
    CHECK(isPlausible({hits, 100000}, {Basis::Exact, exactFor(ranges), 0}));
  }
  CHECK(withHits > 20);
}
