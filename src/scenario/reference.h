// Holding a count against the probability that the scenario should give.
#pragma once

#include "../stats/hit_count.h"
#include "../util/range.h"
#include "../util/table.h"
#include "../util/text.h"
#include "description.h"

namespace mc {

bool isPlausible(const HitCount& count, const Expectation& expected);

// What a count must pass before anyone sees it. `subject` begins the message.
void requirePlausible(const HitCount& count, const Expectation& expected,
                      const std::string& subject = "");
void requireHostCount(uint64_t hits, uint64_t hostHits, uint64_t trials);

// As many of the first trials as the host has time to count again.
inline Range startToCheck(Range trials) {
  const uint64_t most = (uint64_t{1} << 24) / divideRoundingUp(inputsPerTrial(), 16);
  return {trials.begin, trials.begin + std::min(trials.size(), most)};
}

// What its interval must allow for.
double shiftByInputs(const HitCount& count, const Expectation& expected, const Accuracy& accuracy);

// Why the count is far from its reference, or its interval was widened. Usually nothing.
Strings remarksOn(const HitCount& count, const Expectation& expected, const Accuracy& accuracy);

// `example` is a trial in words, or nothing.
std::string adviceOnAccidents(const std::string& example);
std::string adviceOnHiddenOverflow(double probability, const std::string& example);

// From a run's facts: a line if some trials have no value, and a remark if that looks like an
// accident.
std::string describeNoValue(const Row& facts);
Strings remarksOnNoValue(const Row& facts);

// As a run recorded them in its facts.
Expectation expectationIn(const Row& facts);
Accuracy accuracyIn(const Row& facts);
std::string describeReference(const Row& facts);

}  // namespace mc
