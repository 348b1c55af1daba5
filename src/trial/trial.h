// cells -> inputs -> hit or miss. Every kernel on every processor runs these functions.
#pragma once

#include <type_traits>

#include "../study/range.h"
#include "stream.h"

namespace mc {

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
PORTABLE float drawElement(const Cells& cells, int element) {
  const int field = Input::kIsRandom ? Input::kField + element : 0;
  return Input::draw(placeOf(cells.midpoint[field], furtherBitsOf(cells.tailWord, field)));
}

// A draw with tails is some 100 instructions, too many to write out for all of a long array.
template <typename Input>
PORTABLE int drawInto(Values& values, const Cells& cells) {
  if (Input::kHasTails && Input::kCount > 16) {
    MC_KEEP_LOOP
    for (int element = 0; element < Input::kCount; ++element) {
      values.at[Input::kPosition + element] = drawElement<Input>(cells, element);
    }
  } else {
    MC_UNROLL
    for (int element = 0; element < Input::kCount; ++element) {
      values.at[Input::kPosition + element] = drawElement<Input>(cells, element);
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
PORTABLE Values drawAll(const Cells& cells, Indices<Index...> /*every*/) {
  Values values;
  const int each[] = {drawInto<InputAt<Index>>(values, cells)...};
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

PORTABLE Values valuesOf(const Cells& cells) { return detail::drawAll(cells, EveryDeclaration()); }
PORTABLE Values valuesOf(const Words& words) { return valuesOf(cellsOf(words)); }

PORTABLE Outcome outcomeOf(const Values& values) {
  return detail::withHit(scenario::outcome(detail::named(values, EveryDeclaration())));
}

PORTABLE bool isHit(const Values& values) { return outcomeOf(values).hit(); }
PORTABLE bool isHit(const Cells& cells) { return isHit(valuesOf(cells)); }
PORTABLE bool isHit(const Words& words) { return isHit(valuesOf(words)); }

// Calls visit(trial, words) for those of a run's trials that are among `trials`.
template <typename Visitor>
PORTABLE void forEachTrialOfRun(uint64_t seed, uint64_t run, Range trials, Visitor& visit) {
  Sampler sampler(seed, run);
  for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
    const uint64_t trial = run * kTrialsPerRun + step;
    const Words words = sampler.next(step);
    if (trial >= trials.begin && trial < trials.end) visit(trial, words);
  }
}

// One trial after another: the plainest reading of the stream.
template <typename Visitor>
PORTABLE void forEachTrial(uint64_t seed, Range trials, Visitor& visit) {
  for (uint64_t run = trials.begin / kTrialsPerRun; run * kTrialsPerRun < trials.end; ++run) {
    forEachTrialOfRun(seed, run, trials, visit);
  }
}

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
