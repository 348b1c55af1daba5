// Which of the numbers that a program printed are its rate, its probability and its counts.
#pragma once

#include "../../util/table.h"
#include "printed_numbers.h"

namespace mc {

struct PrintedResult {
  double rate;  // in MegaTrials/s
  bool hasProbability;
  double probability;  // as a share, however impossible
  int decimals;        // of that share
  Row counts;          // those of the cell's axes that it printed
};

// `cell` has the values that the program was built with: its size's column, then numtrials.
// `labels` is scripts/import/labels.csv. Fails if there is no rate.
PrintedResult readResult(const std::string& output, const Row& cell, const Table& labels);

}  // namespace mc
