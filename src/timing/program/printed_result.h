// Which of the numbers that a program printed are its rate, its probability and its counts.
#pragma once

#include "../../util/table.h"
#include "printed_numbers.h"

namespace mc {

struct PrintedResult {
  double rate;  // in millions a second
  bool hasProbability;
  double probability;  // as a share, however impossible
  int decimals;        // of that share
  Row counts;          // those of the cell's axes that it printed
  std::string unit;    // of the rate as printed, if that does not count trials

  // Two numbers with no words, where the line alone does not show which is the rate, as printed.
  // They were read in the order of the course's skeletons, unless `choice` said otherwise.
  PrintedLine unclearPair;
  size_t positionOfFirst;  // on their line, from 1
};

// `cell` has the values that the program was built with: its size's column, then numtrials.
// `labels` is scripts/import/labels.csv. `choice` is the user's MEASURE: words of the rate's label,
// or its position on the line. Fails if there is no rate, or several that it cannot choose among.
PrintedResult readResult(const std::string& output, const Row& cell, const Table& labels,
                         const std::string& choice = "");

// As a share. A number over 1 is in percent, with or without the sign.
void setProbability(const PrintedNumber& number, PrintedResult& result);

}  // namespace mc
