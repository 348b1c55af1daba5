// `--count A:B`: the hits in a stretch of trials, untimed, for `make estimate`.
#pragma once

#include "../cpu/parallel.h"
#include "options.h"

namespace mc {

Option countOption(Range& trials);

// Counts `whole` in slices. After each it prints "counted TRIALS HITS" for that slice, and
// "checked" once the whole has passed.
int reportCount(uint64_t seed, Range whole, Cpu host, const std::function<uint64_t(Range)>& count);

}  // namespace mc
