// A thread's place in the grid, and the sum over a block of any size.
#pragma once

#include "../../util/portable.h"
#include "../traffic.h"

namespace mc {

// Both are 64-bit: a 32-bit product would wrap at 2^32 trials.
__device__ __forceinline__ uint64_t threadInGrid() {
  return uint64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ uint64_t threadsInGrid() { return uint64_t{gridDim.x} * blockDim.x; }

// Adds every thread's count to *total with one atomic a block, since atomics on one address queue
// up. Every thread of the block must call it.
template <unsigned BlockSize>
__device__ __forceinline__ void addBlockSum(Count count, Count* total) {
  constexpr unsigned kWarps = divideRoundingUp(BlockSize, kWarpSize);
  __shared__ Count warpSums[kWarps];
  const unsigned warp = threadIdx.x / kWarpSize;
  const unsigned lane = threadIdx.x % kWarpSize;

  // The last warp may be partly empty, and a lane that is not there has nothing to give.
  const unsigned lanes = warp + 1 < kWarps ? kWarpSize : BlockSize - (kWarps - 1) * kWarpSize;
  const unsigned present = 0xFFFFFFFFU >> (kWarpSize - lanes);
  for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
    const Count other = __shfl_down_sync(present, count, distance);
    if (lane + distance < lanes) count += other;
  }
  if (lane == 0) warpSums[warp] = count;
  __syncthreads();

  if (threadIdx.x == 0) {
    for (unsigned other = 1; other != kWarps; ++other) count += warpSums[other];
    atomicAdd(total, count);
  }
}

}  // namespace mc
