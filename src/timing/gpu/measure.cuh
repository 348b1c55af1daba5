// What all who time a kernel share.
#pragma once

#include "../../util/portable.h"
#include "monitor.cuh"
#include "resources.cuh"
#include "timer.cuh"

namespace mc {

// With a cold cache, and the clock monitored for a neighbour.
template <typename Prepare, typename Launch>
Result timeMonitored(GpuTimer& timer, const Prepare& prepare, const Launch& launch) {
  return ClockMonitor().timeUndisturbed(
      [&](const std::function<void()>& /*sampleClock*/) -> Result {
        Result result;
        result.timing = allowingForRerun(timer.time(Cache::Cold, prepare, launch));
        return result;
      });
}

// What a kernel takes of a multiprocessor, and how full its blocks leave the GPU. A block takes up
// whole warps, even if it fills none.
inline void recordKernel(const void* kernel, unsigned blockSize, size_t dynamicSharedBytes,
                         Result& result) {
  const unsigned blocksAtOnce = residentBlocks(kernel, blockSize, dynamicSharedBytes);
  result.resources = resourcesOf(kernel, dynamicSharedBytes);
  const double lanes = static_cast<double>(divideRoundingUp(blockSize, kWarpSize) * kWarpSize);
  result.blockSize = blockSize;
  result.laneUse = blockSize / lanes;
  result.occupancy = blocksAtOnce * lanes / residentThreads();
}

}  // namespace mc
