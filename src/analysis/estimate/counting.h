// Counts what an estimate still lacks.
#pragma once

#include "plan.h"

namespace mc {

// The workers are started only if there is work. With a `shard` other than 0 it counts that one
// alone, and fails unless it is then finished.
void countWhatIsMissing(const Plan& plan, const Strings& workers, uint64_t shard);

}  // namespace mc
