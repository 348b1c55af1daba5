// Why an interval may not hold the true probability. Each remark is whole sentences, for the output
// and for a `note:` in machine.txt. Usually there is none.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scenario.h"
#include "table.h"

namespace mc {

// As the run recorded it. A run that recorded none gets no remark on its inputs' resolution.
Accuracy accuracyIn(const Row& facts);

// For a probability with a 95% interval of that half-width.
std::vector<std::string> remarksOn(const Expectation& expected, const Accuracy& accuracy,
                                   double probability, double halfWidth);

// For independent trials.
std::vector<std::string> remarksOnCount(const Expectation& expected, const Accuracy& accuracy,
                                        std::uint64_t hits, std::uint64_t trials);

}  // namespace mc
