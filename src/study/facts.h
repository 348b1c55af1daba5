// A run's machine.txt.
#pragma once

#include "scenario.h"
#include "table.h"

namespace mc {

// Its `key: value` lines as one row, with the first value of each key.
Row readFacts(const std::string& runFolder);

// The probability that the run recorded as the one to expect.
Expectation expectationIn(const Row& facts);
std::string describeReference(const Row& facts);

}  // namespace mc
