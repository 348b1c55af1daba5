// A kernel that draws from cuRAND as it goes, and its timing. A baseline gives a struct with:
//
//   State       the generator's
//   hits        how many of the next two trials are hits
//   kUnrolled   how many such pairs to write out
#pragma once

#include <curand_kernel.h>

#include "../src/sampling/rng.h"
#include "../src/timing/gpu/grid.cuh"
#include "../src/timing/gpu/timer.cuh"
#include "timing.h"

namespace mc {

template <typename State>
__global__ void seedStates(uint64_t seed, State* states) {
  curand_init(seed, threadInGrid(), 0, &states[threadInGrid()]);
}

template <typename Trials, unsigned BlockSize>
__global__ void __launch_bounds__(BlockSize)
    countHits(const typename Trials::State* states, uint64_t pairs, Count* total) {
  const uint64_t thread = threadInGrid();
  const auto myPairs = static_cast<uint32_t>(divideRoundingUp(pairs - thread, threadsInGrid()));
  typename Trials::State state = states[thread];
  uint32_t hits = 0;
#pragma unroll Trials::kUnrolled
  for (uint32_t pair = 0; pair < myPairs; ++pair) hits += Trials::hits(state);
  addBlockSum<BlockSize>(hits, total);
}

// `launch` adds its hits to the total that it is given.
template <typename Launch>
Row timeCount(const char* name, GpuTimer& timer, uint64_t trials, unsigned blockSize,
              const Launch& launch) {
  DeviceArray<Count> total(1);
  Result result = timeMonitored(timer, [&] { total.fillBytes(0); }, [&] { launch(total.data()); });
  result.blockSize = blockSize;
  Count hits = 0;
  total.download(&hits);
  return checkedRow(name, result, {hits, trials});
}

template <typename Trials, unsigned BlockSize>
Row measureWith(const char* name, GpuTimer& timer, const Request& request) {
  const uint64_t pairs = request.trials / 2;
  const unsigned blocks = 8 * residentBlocks(countHits<Trials, BlockSize>, BlockSize);
  const DeviceArray<typename Trials::State> states(uint64_t{blocks} * BlockSize);
  if (pairs < states.size()) fail("--trials is too few to fill this GPU");
  seedStates<<<blocks, BlockSize>>>(request.seed, states.data());
  CUDA_CHECK_LAUNCH();
  return timeCount(name, timer, 2 * pairs, BlockSize, [&](Count* total) {
    countHits<Trials, BlockSize><<<blocks, BlockSize>>>(states.data(), pairs, total);
  });
}

template <typename Trials>
void measure(const char* name, const Request& request, Table& rows) {
  GpuTimer timer;
  append(rows, {measureWith<Trials, 128>(name, timer, request),
                measureWith<Trials, 256>(name, timer, request),
                measureWith<Trials, 512>(name, timer, request)});
}

}  // namespace mc
