// Whether a program is right, and if not, why.
#pragma once

#include "problem.h"
#include "program.h"

namespace mc {

// The columns of check.csv, all but the first, and `ranges` for the screen. `isNamed` says that the
// user chose the scenario.
Row judge(Program& program, const std::vector<Problem>& problems, bool isNamed, bool isProject1);

}  // namespace mc
