// What a Monte Carlo program printed: its rate, its probability and its counts. labels.csv says
// what each may be called, here and in an import.
#pragma once

#include "../scenario/description.h"
#include "choice.h"

namespace mc {

struct Answer {
  double rate = 0;   // in millions a second
  std::string unit;  // of the rate as printed, if that does not count trials
  Row counts;        // those of the cell's axes that it printed
  bool hasProbability = false;
  double probability = 0;  // as a share, however impossible
  int decimals = 0;        // of that share

  // The rate's number, if it and the probability are a pair with no words.
  Candidate bareRate = {};

  // Whether that many trials could give it. They cannot give one outside 0 to 100%.
  bool fits(std::uint64_t trials, Expectation expected) const;
};

// Half of the last digit. A share with no decimals was not rounded: it is what dividing two
// integers gives.
double roundingAt(int decimals);

// The output's cell has the size's column, then numtrials. There are two answers if the line alone
// does not show which of a pair is the rate. Asks if it has no rate, or several.
std::vector<Answer> readAnswers(const Output& output, const Choice& choice = Choice());

// The same where no rate is needed. There may then be no answer at all.
std::vector<Answer> readProbabilities(const Output& output);

}  // namespace mc
