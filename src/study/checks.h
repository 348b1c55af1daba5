// What a count must pass before anyone sees it.
#pragma once

#include "../trial/trial.h"

namespace mc {

enum class Basis { Exact, Stated, None };

// The probability that the ranges in force should give.
struct Expectation {
  Basis basis;
  double probability;
  double tolerance;
};

// The scenario's exact value if it has one, else its stated reference if that still applies.
const Expectation& expectation();

// False for a right count less than once in 1e9 tries, however few the trials or rare the hits.
bool isPlausible(uint64_t hits, uint64_t trials, const Expectation& expected);

void requirePlausible(uint64_t hits, uint64_t trials);
void requireHostCount(uint64_t hits, uint64_t hostHits, uint64_t trials);

}  // namespace mc
