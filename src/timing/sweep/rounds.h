// A CPU's speed wanders from one second to the next, so one burst of samples agrees with itself far
// better than with a rerun. A sweep times each CPU cell in several rounds, with the other cells in
// between, and its row is made from them all.
#pragma once

#include "../../util/table.h"

namespace mc {

constexpr size_t kRounds = 5;

// A slow cell needs fewer: each of its rounds is long enough to see the speed wander.
bool areEnough(const Table& rounds);

// The round with the median rate. Its spread becomes the distance from the slowest round to the
// fastest, unless its own is larger.
Row mergeRounds(Table rounds);

}  // namespace mc
