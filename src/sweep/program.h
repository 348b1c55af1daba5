// The row for one cell of a user's own program, from what it printed and what our timer saw.
#pragma once

#include "../study/scenario.h"
#include "plan.h"

namespace mc {

// How far rounding may have moved the row's probability: half of its last digit, if it was printed.
double roundingOf(const Row& row);

// As scripts/import reads it: "RATE PROBABILITY HALF_LAST_DIGIT SIZE TRIALS", a dash for each that
// was not printed. Gives columns of those names in lower case, empty for a dash.
Row readPrinted(const std::string& words);

// `timed` is src/program/launches.cu's row, or empty if it wrote none. Fails if the
// program says or shows that it ran another cell than this one.
Row programRow(const SweepCell& cell, const Row& printed, const Table& timed, const Row& facts);

// A sentence on what is wrong with a program's probabilities, naming any shipped scenario and table
// in `catalogue` that they do fit. Empty if nothing is.
std::string explainProbabilities(const Table& rows, const Row& facts, const Table& catalogue);

}  // namespace mc
