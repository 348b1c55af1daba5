// One trial: uniforms -> inputs -> outcome. Every kernel on every processor runs these functions.
#pragma once

#include <type_traits>

#include "inputs.h"

namespace mc {

// A trial's point in the unit cube, with a dimension for each random input. A sampling method makes
// it, and the rest of the trial does not know which.
struct Uniforms {
  float midpoint[kDimensionCount == 0 ? 1 : kDimensionCount];  // of its stratum: see strata.h
  uint32_t tailWord;  // uniform, and independent of the strata; unused unless kHasTails
};

struct Values {
  float at[kInputCount];
};

// A scenario's `outcome` returns an Outcome, or a value alone.
using Returned = decltype(scenario::outcome(scenario::Inputs()));
constexpr bool kHasHit = !std::is_floating_point<Returned>::value;
static_assert(!std::is_integral<Returned>::value,
              "outcome must return an Outcome, or a float for a value alone");

namespace detail {

template <typename Input>
PORTABLE float drawElement(const Uniforms& uniforms, int element) {
  const int dimension = Input::kIsRandom ? Input::kDimension + element : 0;
  return Input::draw(
      uniformDrawOf(uniforms.midpoint[dimension], tailBitsOf(uniforms.tailWord, dimension)));
}

// A draw with tails is some 100 instructions, too many to write out for all of a long array.
template <typename Input>
PORTABLE int drawInto(Values& values, const Uniforms& uniforms) {
  if (Input::kHasTails && Input::kCount > 16) {
    MC_KEEP_LOOP
    for (int element = 0; element < Input::kCount; ++element) {
      values.at[Input::kPosition + element] = drawElement<Input>(uniforms, element);
    }
  } else {
    MC_UNROLL
    for (int element = 0; element < Input::kCount; ++element) {
      values.at[Input::kPosition + element] = drawElement<Input>(uniforms, element);
    }
  }
  return 0;
}

// Sets one member of the scenario's Inputs.
template <typename Input>
struct Setter {
  const Values& values;

  PORTABLE void operator()(Value& one) const {
    one = {values.at[Input::kPosition], Input::kLowest, Input::kHighest};
  }

  PORTABLE void operator()(float* array) const {
    MC_UNROLL
    for (int element = 0; element < Input::kCount; ++element) {
      array[element] = values.at[Input::kPosition + element];
    }
  }
};

// C++11 can repeat a call for each of a pack only inside a list, hence the unused arrays.
template <int... Index>
PORTABLE Values drawAll(const Uniforms& uniforms, Indices<Index...> /*every*/) {
  Values values;
  const int each[] = {drawInto<InputAt<Index>>(values, uniforms)...};
  static_cast<void>(each);
  return values;
}

template <int... Index>
PORTABLE scenario::Inputs named(const Values& values, Indices<Index...> /*every*/) {
  scenario::Inputs inputs;
  const int each[] = {(inputs.mcSet(At<Index>(), Setter<InputAt<Index>>{values}), 0)...};
  static_cast<void>(each);
  return inputs;
}

PORTABLE Outcome withHit(Outcome outcome) { return outcome; }

// A value alone has no hit, but a sweep needs something to count that takes all of the work.
PORTABLE Outcome withHit(float value) { return {value, value > 0}; }

}  // namespace detail

PORTABLE Values valuesOf(const Uniforms& uniforms) {
  return detail::drawAll(uniforms, EveryDeclaration());
}

PORTABLE Outcome outcomeOf(const Values& values) {
  return detail::withHit(scenario::outcome(detail::named(values, EveryDeclaration())));
}

PORTABLE bool isHit(const Values& values) { return outcomeOf(values).hit(); }
PORTABLE bool isHit(const Uniforms& uniforms) { return isHit(valuesOf(uniforms)); }

// Reads one trial from tables that lie end to end, one for each input.
PORTABLE Values lookUpValues(const float* tables, uint64_t trials, uint64_t trial) {
  Values values;
  MC_UNROLL
  for (int input = 0; input < kInputCount; ++input) {
    values.at[input] = tables[input * trials + trial];
  }
  return values;
}

}  // namespace mc
