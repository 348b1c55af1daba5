// The scenario's inputs with the distributions in force: its table, then PROJECT1, then RANGES.
// All of it is worked out by the compiler, and reaches the kernels as constants.
#pragma once

#include "../../params.h"
#include "vocabulary.h"

#define MC_QUOTED(text) #text
#define MC_QUOTE(text) MC_QUOTED(text)
#ifndef SCENARIO_HEADER
// clang-format off
#define SCENARIO_HEADER MC_QUOTE(../../scenarios/SCENARIO.h)
// clang-format on
#endif

namespace scenario {
constexpr int kFirstCounter = __COUNTER__ + 1;
}  // namespace scenario

#include SCENARIO_HEADER

namespace mc {

#ifndef SCENARIO_NAME
#define SCENARIO_NAME MC_QUOTE(SCENARIO)
#endif

constexpr int kInputCount = sizeof(scenario::Inputs) / sizeof(Value);
static_assert(kInputCount >= 1 && kInputCount <= 16, "a scenario needs 1 to 16 INPUT lines");
static_assert(kInputCount == __COUNTER__ - scenario::kFirstCounter,
              "struct Inputs may hold nothing but INPUT lines");

// 0, 1, ..., kInputCount - 1 as template arguments: C++11 has no std::index_sequence.
template <int... Position>
struct Positions {};
template <int Count, int... Position>
struct CountUp : CountUp<Count - 1, Count - 1, Position...> {};
template <int... Position>
struct CountUp<0, Position...> {
  using Type = Positions<Position...>;
};
using EveryInput = CountUp<kInputCount>::Type;

struct InputList {
  Input at[kInputCount];
};

template <int... Position>
constexpr InputList listInputs(Positions<Position...> /*every*/) {
  return {{scenario::Inputs::describe(At<Position>())...}};
}

constexpr InputList kInputs = listInputs(EveryInput());

struct Override {
  const char* name;
  Distribution distribution;
};

constexpr Override kOverrides[] = {RANGES{"", fixed(0)}};  // an array may not be empty
constexpr int kOverrideCount = sizeof kOverrides / sizeof(Override) - 1;

constexpr bool sameName(const char* a, const char* b) {
  return *a == *b && (*a == '\0' || sameName(a + 1, b + 1));
}

// Gives kInputCount for an unknown name.
constexpr int positionOf(const char* name, int from = 0) {
  return from == kInputCount || sameName(kInputs.at[from].name, name) ? from
                                                                      : positionOf(name, from + 1);
}

constexpr Distribution tabled(int position) {
  return kProject1 ? kInputs.at[position].project1 : kInputs.at[position].usual;
}

constexpr Distribution inForce(int position, int from = 0) {
  return from == kOverrideCount                          ? tabled(position)
         : positionOf(kOverrides[from].name) == position ? kOverrides[from].distribution
                                                         : inForce(position, from + 1);
}

constexpr int randomInputsBefore(int position) {
  return position == 0 ? 0
                       : randomInputsBefore(position - 1) +
                             (inForce(position - 1).shape == Shape::Fixed ? 0 : 1);
}

constexpr bool overridesAreKnown(int from = 0) {
  return from == kOverrideCount ||
         (positionOf(kOverrides[from].name) < kInputCount && overridesAreKnown(from + 1));
}

constexpr bool hasProject1Table(int from = 0) {
  return from < kInputCount && (kInputs.at[from].hasProject1 || hasProject1Table(from + 1));
}

// With room to spare, so that scaling a range cannot overflow a float.
constexpr bool isFinite(double value) { return value >= -1e30 && value <= 1e30; }

constexpr bool isProbability(Reference stated) {
  return stated.probability == defaults::kUnknown ||
         (stated.probability >= 0 && stated.probability <= 1);
}

static_assert(isProbability(scenario::kReference) && isProbability(scenario::kProject1Reference),
              "a reference is a fraction from 0 to 1, not a percentage");
static_assert(overridesAreKnown(), "RANGES names an input that this scenario does not have");
static_assert(!kProject1 || hasProject1Table(), "this scenario has no PROJECT1 table");

// Device code may read a class's scalar constants, though not the host's tables above.
template <int Position>
struct InputAt {
  static constexpr Shape kShape = inForce(Position).shape;
  static constexpr double kFirst = inForce(Position).first;
  static constexpr double kSecond = inForce(Position).second;
  static constexpr int kField = randomInputsBefore(Position);

  static constexpr double kNormalReach = 5.1;  // deviations: the stream's outermost cell is at 5.04
  static constexpr double kLowest =
      kShape == Shape::Normal ? kFirst - kNormalReach * kSecond : kFirst;
  static constexpr double kHighest =
      kShape == Shape::Normal ? kFirst + kNormalReach * kSecond : kSecond;

  static_assert(isFinite(kFirst) && isFinite(kSecond), "an input must be finite (at most 1e30)");
  static_assert(kLowest <= kHighest,
                "an input has its minimum above its maximum, or a negative deviation");
};

}  // namespace mc
