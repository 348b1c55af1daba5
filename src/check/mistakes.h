// The mistakes that a problem's inputs and units invite. No scenario has a list of its own.
#pragma once

#include "problem.h"

namespace mc {

struct Mistake {
  std::string clause;
  Change change;
};

// The likelier ones first. `firstTrial` is the program's own, or empty if that is not known.
std::vector<Mistake> possibleMistakes(const Problem& problem, const Trial& firstTrial);

}  // namespace mc
