// How full a kernel's blocks leave the GPU.
#pragma once

#include "../../helper_cuda.h"
#include "../study/result.h"
#include "grid.cuh"

namespace mc {

// A block takes up whole warps, whether or not it fills them.
inline void recordBlocks(unsigned blockSize, unsigned blocksAtOnce, Result& result) {
  const double lanes = static_cast<double>(divideRoundingUp(blockSize, kWarpSize) * kWarpSize);
  result.blockSize = blockSize;
  result.laneUse = blockSize / lanes;
  result.occupancy = blocksAtOnce * lanes / residentThreads();
}

}  // namespace mc
