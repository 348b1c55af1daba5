// Whether the probability that a user's program prints is right.
#pragma once

#include "../../scenario/description.h"
#include "../result.h"
#include "printed_result.h"

namespace mc {

Check checkOf(const PrintedResult& printed, uint64_t trials, const Expectation& expected);

// The scenario's reference, or where it has none, what the sweep counted.
Expectation expectationForPrograms(const Row& facts);

// Of a program's cells that each printed an unclear pair: 0 if the probability is the first, 1 if
// it is the second.
constexpr int kEitherOfPair = -1;
int probabilityAmongPairs(const std::vector<PrintedResult>& results,
                          const std::vector<uint64_t>& trials, const Expectation& expected);

// How far rounding may have moved the row's probability: half of its last digit, if it was printed.
double roundingOf(const Row& row);

// Sentences on what is wrong with a program's probabilities, or nothing. `catalogue` has the
// scenario's other table of ranges.
std::string explainProbabilities(const Table& rows, const Row& facts, const Table& catalogue);

}  // namespace mc
