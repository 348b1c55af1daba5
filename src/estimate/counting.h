// Counts what an estimate still lacks, saving as it goes.
#pragma once

#include "plan.h"

namespace mc {

// `workers` are as Team takes them, and are started only if there is work. With a `shard` other
// than 0 it counts that one alone, and fails unless it is then finished.
void countWhatIsMissing(const Plan& plan, const std::vector<std::string>& workers, uint64_t shard);

}  // namespace mc
