// Whether the probability that a user's program prints is right.
#pragma once

#include "../../scenario/description.h"
#include "../result.h"
#include "printed_result.h"

namespace mc {

Check checkOf(const PrintedResult& printed, uint64_t trials, const Expectation& expected);

// How far rounding may have moved the row's probability: half of its last digit, if it was printed.
double roundingOf(const Row& row);

// A sentence on what is wrong with a program's probabilities, naming any shipped scenario and table
// in `catalogue` that they do fit. Empty if nothing is.
std::string explainProbabilities(const Table& rows, const Row& facts, const Table& catalogue);

}  // namespace mc
