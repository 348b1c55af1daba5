// What a count must pass before anyone sees it.
#pragma once

#include "range.h"
#include "scenario.h"

namespace mc {

// "exact value" or "stated reference", for a message.
const char* nameOf(Basis basis);

double nearestWithin(double centre, double tolerance, double to);

// False for a right count less than once in 1e9 tries, however few the trials or rare the hits.
bool isPlausible(uint64_t hits, uint64_t trials, const Expectation& expected);

void requirePlausible(uint64_t hits, uint64_t trials, const Expectation& expected);
void requireHostCount(uint64_t hits, uint64_t hostHits, uint64_t trials);

}  // namespace mc
