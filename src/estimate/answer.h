// From counts to a probability with its interval, by either method.
#pragma once

#include <string>

#include "../sobol/replicates.h"
#include "../study/count.h"
#include "../study/scenario.h"

namespace mc {

// What has been counted up to trial `reached`.
struct Tally {
  uint64_t reached;
  double seconds;  // of counting; NaN if not known
  Hits hits;
};

// `earlier` ends where `later` began.
Tally joined(const Tally& earlier, const Tally& later);

struct Answer {
  double probability;
  double low;
  double high;
  double halfWidth;
  double standardError;
};

// All that an estimate needs to know of a method.
struct Rules {
  int replicates;
  const char* interval;
  Answer (*answerFrom)(const Tally& fromFirstTrial);
  bool (*isPlausible)(const Tally& fromFirstTrial, const Expectation& expected);
  uint64_t (*usableTrials)(uint64_t wanted);
  uint64_t stopsPerDoubling;  // how often a tolerance is looked at
  double usualOrder;          // the error falls about as trials ^ -order
  double bestOrder;
};

const Rules& rulesOf(Method method);

// `subject` begins the message, as in "the shards add up to".
void requireNearReference(const std::string& subject, Method method, const Tally& fromFirstTrial,
                          const Expectation& expected);

}  // namespace mc
