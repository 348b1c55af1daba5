// When to stop, under a TOLERANCE.
//
// The interval is looked at only at fixed numbers of trials, the stops. So where counting ends
// depends on the seed and the goal alone: not on the processors, nor on interruptions.
#pragma once

#include "answer.h"

namespace mc {

struct Goal {
  double tolerance;  // the widest half-width that will do
  bool relative;     // whether that is a share of the probability
  uint64_t cap;      // the most trials, or 0 if the user set none
};

// `tolerance` is as the user writes it: 1e-7 or 1%.
Goal parseGoal(const std::string& tolerance, uint64_t cap);

// Without a cap, a relative tolerance is given up if this many trials bring no hit.
constexpr uint64_t kTrialsToSeeAHit = uint64_t{1} << 32;

enum class Verdict { GoOn, Met, Capped, NoHits, OutOfReach };

Verdict judge(Method method, const Goal& goal, const Tally& total);

// The first stop beyond `reached`.
uint64_t nextStop(Method method, const Goal& goal, uint64_t reached);

// Where counting is likely to end, from the total at the last stop.
double forecastTrials(Method method, const Goal& goal, const Tally& total);

// A sentence that says why the goal was missed, or nothing if it was met. Fails if counting should
// go on.
std::string shortfall(Method method, const Goal& goal, const Tally& total);

// The largest power of two that is at most `number`, or 1.
uint64_t powerOfTwoWithin(uint64_t number);

}  // namespace mc
