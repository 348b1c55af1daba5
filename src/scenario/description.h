// What the rest of the program may know of the scenario without seeing its header, and so without
// being compiled again for each. description.cpp has the answers.
#pragma once

#include <string>
#include <vector>

#include "family.h"

namespace mc {

enum class Basis { Exact, Stated, None };

// The probability that the ranges in force should give.
struct Expectation {
  Basis basis;
  double probability;
  double tolerance;  // the reference's own, and what the inputs' resolution may add
};

// What limits a probability however many trials there are.
struct Accuracy {
  double ofReference;  // its stated tolerance
  double ofInputs;     // how far their resolution could move the probability
  std::string cause;   // sentences that name the input most to blame, and the remedy
};

// One INPUT or INPUTS line, with the distribution in force.
struct ScenarioInput {
  const char* name;
  const char* unit;
  Distribution distribution;
  bool isArray;
  int count;
  int firstPosition;  // in a trial's Values

  bool isRandom() const { return distribution.shape != Shape::Fixed; }
  bool isDiscrete() const { return mc::isDiscrete(distribution); }
  // As in z[3]. A single input has no subscript.
  std::string nameAt(int element) const {
    return isArray ? name + ('[' + std::to_string(element) + ']') : name;
  }
};

// A rank correlation in force, with its names as they were written.
struct ScenarioCorrelation {
  const char* first;
  const char* second;
  double rank;
  bool hasFixedInput;  // and so no effect
};

struct ScenarioText {
  const char* title;
  const char* story;
  const char* outcome;
  const char* table;     // default or PROJECT1
  bool hasRanges;        // whether RANGES was given
  bool hasCorrelations;  // whether CORRELATIONS was
};

const char* scenarioName();
ScenarioText scenarioText();
bool scenarioHasHit();
const std::vector<ScenarioInput>& scenarioInputs();
int inputsPerTrial();
std::vector<ScenarioCorrelation> scenarioCorrelations();

// Both take a value for each position.
float scenarioValueAt(const float* values);
std::string trialInWords(const float* values);

// For each of scenarioInputs(), the first of those that correlations join it to, or else itself.
std::vector<int> correlatedGroups();

// The scenario's exact value if it has one, else its stated reference if that still applies.
const Expectation& expectation();
const Accuracy& accuracy();

// How many of the first trials have no value. This one is in timing/no_value.cpp.
struct ValueSample {
  uint64_t trials;
  uint64_t withNoValue;
  uint64_t byAccident;  // of those
};
ValueSample sampleValues();

// The value with that share of the distribution below it, as a kernel would draw it.
double quantileOf(const Distribution& distribution, double share);

}  // namespace mc
