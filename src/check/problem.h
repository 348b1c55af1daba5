// What a program may be meant to solve: a scenario with one of its tables of ranges.
#pragma once

#include <algorithm>
#include <functional>

#include "../scenario/description.h"
#include "source.h"

namespace mc {

constexpr double kRadiansPerDegree = 0.017453292519943295;

// One float of a trial.
struct Input {
  std::string name;
  std::string unit;
  Distribution distribution;

  bool isRandom() const { return distribution.shape != Shape::Fixed; }
  bool isInDegrees() const { return startsWith(unit, "deg"); }
  std::string range() const;  // "5 to 30", "20" or "normal(0,3)"
};

struct TrialOutcome {
  float value;
  bool isHit;

  bool hasValue() const { return value == value; }
};

using Formula = TrialOutcome (*)(const float* inputs);

// Correlates a trial's normal scores, one for each input, in place.
using Copula = void (*)(float* scores);

struct Problem {
  std::string scenario;
  bool isProject1;
  bool isOnlyTable;  // which then serves both projects
  std::string valueName;
  std::vector<Input> inputs;
  Formula formula;  // for any inputs, not only those in range; null if it has no hit
  Expectation stated;
  Copula copula;  // null if the inputs are independent

  const char* tableName() const { return isProject1 ? "PROJECT1" : "default"; }
};

// What module.cpp gives.
extern "C" void describeProblem(bool isProject1, Problem& problem);

// The module's default problem, then Project #1's if its ranges differ.
std::vector<Problem> loadProblems(const std::string& modulePath);

using Trial = std::vector<float>;  // a value for each input
using Trials = std::vector<Trial>;

// The same ones for a seed.
Trials drawTrials(const Problem& problem, size_t count, std::uint64_t seed = 0);

// The stated reference, or else what that many trials show, with a tolerance for their luck.
Expectation expectationOf(const Problem& problem, std::uint64_t trials = 1 << 20);

// The mistakes that a problem's inputs and units invite. No scenario has a list of its own.
struct Mistake {
  std::string clause;
  std::function<void(Trial& trial)> change;  // before the formula sees it; may be empty
  int sideThatHits;                          // 1 or -1 if every value of that sign is a hit
};

// The likelier ones first. `firstTrial` is the program's own.
std::vector<Mistake> possibleMistakes(const Problem& problem, const Trial& firstTrial);

// Which of them a program is meant to solve, the likeliest first: recognise.cpp. Then come any
// whose ranges fit as well. Empty if none is likely enough, unless the user has named the scenario.
struct LikelyProblems {
  std::vector<Problem> problems;
  bool isTied;  // nothing tells the first from another scenario
};

struct InputTable;
LikelyProblems likelyProblems(const std::vector<Problem>& problems, const SourceText& source,
                              const std::vector<InputTable>& tables, bool isNamed);

}  // namespace mc
