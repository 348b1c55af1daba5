// What the rest of the program may know of the scenario without seeing its header, and so without
// being compiled again for each. src/trial/scenario.cpp has the answers.
#pragma once

namespace mc {

enum class Basis { Exact, Stated, None };

// The probability that the ranges in force should give.
struct Expectation {
  Basis basis;
  double probability;
  double tolerance;
};

const char* scenarioName();
int inputsPerTrial();
int wordsPerTrial();

// The scenario's exact value if it has one, else its stated reference if that still applies.
const Expectation& expectation();

}  // namespace mc
