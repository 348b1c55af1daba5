// An estimate's result: checked, in words, and as the run's files.
#pragma once

#include "../study/table.h"
#include "plan.h"

namespace mc {

// A row of estimate.csv. `facts` is the run's machine.txt.
Row estimateRow(const Plan& plan, const Row& facts, const Tally& total);

// Rows of estimate-error.csv, one for each running total.
Table errorRows(Method method, const std::vector<Tally>& totals, const Expectation& expected);

// Prints the result, and writes the run's files anew in `folder`, keeping the other method's rows.
// Gives whether the goal, if there is one, was met. If there is no sound total it fails, and writes
// nothing.
bool addUp(const Plan& plan, const std::string& folder);

}  // namespace mc
