// Predicts the time of each cell of `classic` from the card's limits. Nothing is fitted: of the
// sweep it takes only the sizes, and the occupancy that CUDA calculates for each block size.
//
//   time = a launch that makes one load + the slowest of dispatch, occupancy and memory
#pragma once

#include "../../util/table.h"

namespace mc {

// A value in limits.csv, or 0 if it lacks it. Dispatch goes by whole warps, so the next block size
// up that was measured stands for any other.
double limitOf(const Table& limits, const char* name, std::uint64_t blockSize = 0);

// model.csv's rows, by rising block size and trials. Disturbed rows are left out.
Table predictClassic(const Table& results, const Table& limits, double bytesPerTrial);

}  // namespace mc
