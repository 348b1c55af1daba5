// The scenario's inputs with the distributions in force: its table, then PROJECT1, then RANGES.
// All of it is worked out by the compiler, and reaches the kernels as constants.
#pragma once

#include "../../params.h"
#include "measured_data.h"
#include "vocabulary.h"

#define MC_QUOTED(text) #text
#define MC_QUOTE(text) MC_QUOTED(text)
#ifndef SCENARIO_HEADER
// clang-format off
#define SCENARIO_HEADER MC_QUOTE(../../scenarios/SCENARIO.h)
// clang-format on
#endif

namespace MC_SCENARIO {
constexpr int kFirstCounter = __COUNTER__ + 1;
}  // namespace MC_SCENARIO

#define scenario MC_SCENARIO
#include SCENARIO_HEADER
#undef scenario

namespace mc {

#ifndef SCENARIO_NAME
#define SCENARIO_NAME MC_QUOTE(SCENARIO)
#endif

// A declaration is one INPUT or INPUTS line. An input is one float, so an array is several.
constexpr int kDeclarationCount = __COUNTER__ - scenario::kFirstCounter;
static_assert(kDeclarationCount >= 1, "a scenario needs an INPUT line");
using EveryDeclaration = CountUp<kDeclarationCount>::Type;

struct DeclarationList {
  Declaration at[kDeclarationCount];
};

template <int... Index>
constexpr DeclarationList listDeclarations(Indices<Index...> /*every*/) {
  return {{scenario::Inputs::mcDescribe(At<Index>())...}};
}

constexpr DeclarationList kDeclarations = listDeclarations(EveryDeclaration());

struct Override {
  const char* name;
  Distribution distribution;
};

namespace distributions {                                  // where RANGES finds its functions
constexpr Override kOverrides[] = {RANGES{"", fixed(0)}};  // an array may not be empty
}  // namespace distributions

using distributions::kOverrides;
constexpr int kOverrideCount = sizeof kOverrides / sizeof(Override) - 1;

constexpr bool sameName(const char* a, const char* b) {
  return *a == *b && (*a == '\0' || sameName(a + 1, b + 1));
}

constexpr Distribution declared(int index) {
  return kProject1 ? kDeclarations.at[index].project1 : kDeclarations.at[index].usual;
}

constexpr Distribution overridden(int index, int from = 0) {
  return from == kOverrideCount ? declared(index)
         : sameName(kOverrides[from].name, kDeclarations.at[index].name)
             ? kOverrides[from].distribution
             : overridden(index, from + 1);
}

constexpr Distribution inForce(int index) {
  return distributions::withTable(overridden(index), index);
}

// The sum of term(index) over a stretch of declarations, by halves: compilers limit recursion.
constexpr int sumOver(int begin, int end, int (*term)(int)) {
  return end - begin > 1
             ? sumOver(begin, (begin + end) / 2, term) + sumOver((begin + end) / 2, end, term)
         : end > begin ? term(begin)
                       : 0;
}

constexpr int total(int (*term)(int)) { return sumOver(0, kDeclarationCount, term); }

namespace terms {

constexpr int inputs(int index) { return kDeclarations.at[index].count; }
constexpr int dimensions(int index) {
  return inForce(index).shape == Shape::Fixed ? 0 : inputs(index);
}
constexpr int project1(int index) { return kDeclarations.at[index].hasProject1 ? 1 : 0; }

constexpr int bytes(int index) {
  return kDeclarations.at[index].isArray ? inputs(index) * int{sizeof(float)} : int{sizeof(Value)};
}

constexpr int overridesFrom(int index, int from) {
  return from == kOverrideCount
             ? 0
             : (sameName(kOverrides[from].name, kDeclarations.at[index].name) ? 1 : 0) +
                   overridesFrom(index, from + 1);
}

constexpr int overrides(int index) { return overridesFrom(index, 0); }

}  // namespace terms

// An input's position is its place among all inputs; its dimension, among the random ones.
constexpr int firstPositionOf(int index) { return sumOver(0, index, terms::inputs); }
constexpr int firstDimensionOf(int index) { return sumOver(0, index, terms::dimensions); }

constexpr int kInputCount = firstPositionOf(kDeclarationCount);
constexpr int kDimensionCount = firstDimensionOf(kDeclarationCount);
constexpr bool kHasProject1Table = total(terms::project1) > 0;

constexpr bool isProbability(Reference stated) {
  return stated.probability == defaults::kUnknown ||
         (stated.probability >= 0 && stated.probability <= 1);
}

static_assert(total(terms::bytes) == sizeof(scenario::Inputs),
              "struct Inputs may hold nothing but INPUT lines");
static_assert(isProbability(scenario::kReference) && isProbability(scenario::kProject1Reference),
              "a reference is a fraction from 0 to 1, not a percentage");
static_assert(total(terms::overrides) == kOverrideCount,
              "RANGES names an input that this scenario does not have");
static_assert(!kProject1 || kHasProject1Table, "this scenario has no PROJECT1 table");

constexpr bool passesTheLimit(int index) {
  return firstPositionOf(index) <= kMaxInputs && firstPositionOf(index + 1) > kMaxInputs;
}

constexpr distributions::Fault faultAt(int index) {
  return isTabled(inForce(index)) && !distributions::kMayBeTabled
             ? distributions::Fault::NotTabulated
             : distributions::faultOf(inForce(index));
}

// Each declaration's own assertions, which name it, fire when its mcCheck is instantiated.
struct Checks {
  bool passed[kDeclarationCount];
};

template <int... Index>
constexpr Checks checkAll(Indices<Index...> /*every*/) {
  return {{scenario::Inputs::mcCheck<faultAt(Index), passesTheLimit(Index)>(At<Index>())...}};
}

static_assert(checkAll(EveryDeclaration()).passed[0], "an input was refused");

// A faulty distribution is refused once, by name, and not again by all that is worked out from it.
constexpr Distribution drawnFrom(int index) {
  return faultAt(index) == distributions::Fault::None ? inForce(index) : fixed(0);
}

constexpr distributions::Constants constantsAt(int index) {
  return distributions::constantsOf(drawnFrom(index));
}
constexpr distributions::Truncation truncationAt(int index) {
  return distributions::truncationOf(drawnFrom(index));
}

// One declaration. Device code may read a class's scalar constants, though not the tables above.
template <int Index>
struct InputAt {
  static constexpr int kCount = kDeclarations.at[Index].count;
  static constexpr int kPosition = firstPositionOf(Index);
  static constexpr int kDimension = firstDimensionOf(Index);

  static constexpr Shape kShape = drawnFrom(Index).shape;
  static constexpr double kFirst = drawnFrom(Index).first;
  static constexpr double kSecond = drawnFrom(Index).second;
  static constexpr bool kIsRandom = kShape != Shape::Fixed;
  static constexpr bool kIsDiscrete = isDiscrete(drawnFrom(Index));
  static constexpr bool kIsTabled = isTabled(drawnFrom(Index));

  static constexpr float kA = constantsAt(Index).a;
  static constexpr float kB = constantsAt(Index).b;
  static constexpr float kC = constantsAt(Index).c;
  static constexpr float kLowestOfWhole = constantsAt(Index).lowest;
  static constexpr float kHighestOfWhole = constantsAt(Index).highest;

  static constexpr bool kIsTruncated = truncationAt(Index).isTruncated;
  static constexpr float kLowest = truncationAt(Index).lowest;
  static constexpr float kHighest = truncationAt(Index).highest;
  static constexpr float kKept = truncationAt(Index).kept;
  static constexpr float kBelow = truncationAt(Index).below;
  static constexpr float kAbove = truncationAt(Index).above;

  PORTABLE static distributions::Constants constants() {
    return {kLowestOfWhole,
            kHighestOfWhole,
            kA,
            kB,
            kC,
            kShape == Shape::Empirical || kIsTabled ? distributions::measuredData() : nullptr};
  }
  PORTABLE static distributions::Truncation truncation() {
    return {kIsTruncated, kLowest, kHighest, kKept, kBelow, kAbove};
  }

  PORTABLE static float draw(UniformDraw at) {
    return distributions::draw<kShape>(at, constants(), truncation());
  }
  PORTABLE static float atScoreInWhole(float score) {
    return withinLimits(distributions::wholeAtScore<kShape>(score, constants(), 0), truncation());
  }
  PORTABLE static float atScore(float score) {
    return distributions::drawAtScore<kShape>(score, constants(), truncation());
  }
  PORTABLE static int dimensionOf(int element) { return kIsRandom ? kDimension + element : 0; }
};

}  // namespace mc
