// Whether a program is right, and if not, why.
#pragma once

#include "problem.h"
#include "program.h"

namespace mc {

struct Problems {
  std::vector<Problem> named;  // the user's SCENARIO, or none
  std::vector<Problem> shipped;
};

// Gives the columns of check.csv, all but the first, and `ranges` for the screen.
Row judge(Program& program, const Problems& problems, const CheckSettings& settings);

}  // namespace mc
