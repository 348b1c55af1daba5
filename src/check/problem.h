// What a program may be meant to solve: a scenario with one of its tables of ranges.
#pragma once

#include <algorithm>
#include <functional>

#include "../scenario/description.h"
#include "../util/text.h"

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

// Always the same ones.
Trials drawTrials(const Problem& problem, size_t count);

// What a mistake does to a trial before the formula sees it. An empty one does nothing.
using Change = std::function<void(Trial& trial)>;

// What the formula gives for each of the first `count` trials.
std::vector<TrialOutcome> outcomesOf(const Problem& problem, const Trials& trials, size_t count,
                                     const Change& change = {});

// Where the scenario has no value, as for a snowball thrown backwards, a program that was written
// for inputs in range may carry on and find a hit.
enum class WithoutValue { Misses, LeftOut };

// As those trials show it, with a tolerance for their luck.
Expectation simulate(const Problem& problem, const Trials& trials, const Change& change = {},
                     WithoutValue without = WithoutValue::Misses);

// The stated reference, or else a simulation.
Expectation expectationOf(const Problem& problem);

// The mistakes that a problem's inputs and units invite. No scenario has a list of its own.
struct Mistake {
  std::string clause;
  Change change;
};

// The likelier ones first. `firstTrial` is the program's own, or empty if that is not known.
std::vector<Mistake> possibleMistakes(const Problem& problem, const Trial& firstTrial);

// ---- A CUDA program's tables of inputs and its flags, as the probe recorded them: arrays.cpp ----

// An array with a float or a double for each trial, as a launch found it.
struct InputTable {
  size_t array;  // its number, in the order of allocation
  std::vector<float> values;
  std::vector<float> sorted;  // those that were set
  size_t bytesCopiedIn;

  bool isWhole() const { return sorted.size() == values.size(); }
  bool isConstant() const { return !sorted.empty() && sorted.front() == sorted.back(); }
  std::string range() const;

  // What its values must be multiplied by to be drawn as that input is: 1, or for an angle in
  // radians, degrees per radian. 0 if they are not that input's.
  double scaleTo(const Input& input) const;
};

// An array that a kernel wrote, with a 0 or a 1 for each trial.
struct Flags {
  std::vector<bool> hits;
  size_t unwritten;
  size_t bytes;
  size_t bytesCopiedOut;  // all of them, where the host needs no copy

  size_t hitCount() const { return std::count(hits.begin(), hits.end(), true); }
  double share() const {
    return static_cast<double>(hitCount()) / static_cast<double>(hits.size());
  }
};

struct Arrays {
  std::vector<InputTable> tables;
  std::vector<Flags> flags;
};

// None if there is no record in the folder.
Arrays readArrays(const std::string& folder, size_t trials);

}  // namespace mc
