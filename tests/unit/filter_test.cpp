#include "framework.h"

#include <random>

#include "../../src/sampling/halves.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

// The snowball with uniform ranges that are chosen as the test runs.
struct Ranges {
  Distribution of[6];

  Value valueAt(int input, float midpoint) const {
    const distributions::Constants k = distributions::constantsOf(of[input]);
    const bool isFixed = of[input].shape == Shape::Fixed;
    return {isFixed ? k.lowest : mc::fma(midpoint, k.a, k.b), k.lowest, k.highest};
  }

  scenario::Inputs at(const Uniforms& uniforms) const {
    const float* drawn = uniforms.midpoint;
    return {valueAt(0, drawn[0]), valueAt(1, drawn[1]), valueAt(2, drawn[2]),
            valueAt(3, drawn[3]), valueAt(4, drawn[4]), valueAt(5, drawn[5])};
  }

  Margin marginAt(Half top) const {
    const auto error = [&](int at) { return Value{detail::errorOf(valueAt(at, 1), at), 0, 0}; };
    return scenario::roughMargin(at(detail::middleOf(top, EveryDimension())),
                                 {error(0), error(1), error(2), error(3), error(4), error(5)});
  }
};

// Narrow and wide, of either sign, through zero, fixed, and now and then of any size at all.
Distribution anyRange(std::mt19937& random) {
  const double scale = random() % 8 == 0 ? std::pow(10.0, static_cast<int>(random() % 56) - 28) : 1;
  const double low = random() % 4 == 0 ? 0 : static_cast<int>(random() % 200) - 80;
  const double widths[] = {0, 1e-4, 1, 20, 20, 90};
  return uniform(scale * low, scale * (low + widths[random() % 6]));
}

Half anyHalf(std::mt19937& random) {
  return {{static_cast<uint32_t>(random()), static_cast<uint32_t>(random())}};
}

// Each input at one end or the other of what the top half leaves open.
Uniforms cornerOf(Half top, unsigned corner) {
  const Uniforms ends[] = {uniformsOf(Halves{top, {{0, 0}}}),
                           uniformsOf(Halves{top, {{~0U, ~0U}}})};
  Uniforms uniforms = {};
  for (int at = 0; at < 6; ++at) uniforms.midpoint[at] = ends[corner >> at & 1].midpoint[at];
  return uniforms;
}

}  // namespace

TEST_CASE("the two halves give back a trial, and the top one nearly always decides it") {
  uint64_t doubts = 0;
  uint64_t wrong = 0;
  forEachTrial(3, {0, 1000000}, [&](uint64_t /*trial*/, const Words& words) {
    const Uniforms uniforms = uniformsOf(words);
    const Halves halves = halvesOf(uniforms);
    const Margin margin = marginOf(halves.top);
    wrong += !std::equal(uniforms.midpoint, uniforms.midpoint + 6, uniformsOf(halves).midpoint);
    wrong += !margin.isInDoubt() && margin.isSureHit() != isHit(words);
    doubts += margin.isInDoubt();
  });
  CHECK(wrong == 0);
  CHECK(doubts < 3500);
}

TEST_CASE("a sure verdict holds at every corner of its top half, for any ranges") {
  std::mt19937 random(11);
  uint64_t nearlyInDoubt = 0;
  for (int round = 0; round < 600; ++round) {
    Ranges ranges = {};
    for (int at = 0; at < 6; ++at) ranges.of[at] = round < 30 ? inForce(at) : anyRange(random);
    for (int trial = 0; trial < 2000; ++trial) {
      Half top = anyHalf(random);
      if (trial % 2 == 0) top.at[trial / 2 % 2] = trial % 8 < 4 ? 0 : ~0U;  // the ranges' ends
      const Margin margin = ranges.marginAt(top);
      const bool isNear = std::fabs(margin.rough) < 4 * margin.bound;
      if (margin.isInDoubt() || (!isNear && trial % 50 != 0)) continue;
      nearlyInDoubt += isNear;
      unsigned hits = 0;
      for (unsigned corner = 0; corner < 64; ++corner)
        hits += scenario::outcome(ranges.at(cornerOf(top, corner))).hit();
      CAPTURE(round);
      REQUIRE(hits == (margin.isSureHit() ? 64 : 0));
    }
  }
  CHECK(nearlyInDoubt > 5000);
}
