// random words -> inputs -> hit or miss. Every kernel on every processor runs these functions.
#pragma once

#include "../study/range.h"
#include "stream.h"

namespace mc {

struct Values {
  float at[kInputCount];
};

namespace detail {

template <int Position>
PORTABLE float draw(const Words& words) {
  using Input = InputAt<Position>;
  constexpr float kFirst = static_cast<float>(Input::kFirst);
  constexpr float kSecond = static_cast<float>(Input::kSecond);
  constexpr double kScale = 2 * (Input::kSecond - Input::kFirst);  // from [1, 1.5) to the range
  if (Input::kShape == Shape::Fixed) return kFirst;
  const float cell = cellMidpoint(words, Input::kField);
  if (Input::kShape == Shape::Normal) return fma(normalQuantile(fma(cell, 4, -5)), kSecond, kFirst);
  return fma(cell, static_cast<float>(kScale), static_cast<float>(Input::kFirst - kScale));
}

template <int... Position>
PORTABLE Values drawAll(const Words& words, Positions<Position...> /*every*/) {
  return {{draw<Position>(words)...}};
}

template <int... Position>
PORTABLE scenario::Inputs withBounds(const Values& values, Positions<Position...> /*every*/) {
  return {Value{values.at[Position], static_cast<float>(InputAt<Position>::kLowest),
                static_cast<float>(InputAt<Position>::kHighest)}...};
}

}  // namespace detail

PORTABLE Values valuesOf(const Words& words) { return detail::drawAll(words, EveryInput()); }

PORTABLE Outcome outcomeOf(const Values& values) {
  return scenario::outcome(detail::withBounds(values, EveryInput()));
}

PORTABLE bool isHit(const Values& values) { return outcomeOf(values).hit(); }
PORTABLE bool isHit(const Words& words) { return isHit(valuesOf(words)); }

// Calls visit(trial, words) for those of a run's trials that are among `trials`.
template <typename Visitor>
PORTABLE void forEachTrialOfRun(uint64_t seed, uint64_t run, Range trials, Visitor& visit) {
  Sfc32 generator = startRun(seed, run);
  for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
    const uint64_t trial = run * kTrialsPerRun + step;
    const Words words = nextWords(generator, step);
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
  UNROLL
  for (int input = 0; input < kInputCount; ++input) {
    values.at[input] = tables[input * trials + trial];
  }
  return values;
}

}  // namespace mc
