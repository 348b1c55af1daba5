// A kernel that draws from cuRAND as it goes, and its timing. A baseline gives a struct with:
//
//   State       the generator's
//   hits        how many of the next two trials are hits
//   kUnrolled   how many such pairs to write out
#pragma once

#include <curand_kernel.h>

#include "../src/sampling/options.h"
#include "../src/timing/gpu/grid.cuh"
#include "../src/timing/gpu/measure.cuh"
#include "rows.h"

namespace bench {

template <typename State>
__global__ void seedStates(uint64_t seed, State* states) {
  curand_init(seed, mc::threadInGrid(), 0, &states[mc::threadInGrid()]);
}

template <typename Trials, unsigned BlockSize>
__global__ void __launch_bounds__(BlockSize)
    countHits(const typename Trials::State* states, uint64_t pairs, mc::Count* total) {
  const uint64_t thread = mc::threadInGrid();
  const auto myPairs =
      static_cast<uint32_t>(mc::divideRoundingUp(pairs - thread, mc::threadsInGrid()));
  typename Trials::State state = states[thread];
  uint32_t hits = 0;
#pragma unroll Trials::kUnrolled
  for (uint32_t pair = 0; pair < myPairs; ++pair) hits += Trials::hits(state);
  mc::addBlockSum<BlockSize>(hits, total);
}

class Baselines {
 public:
  Baselines(int argc, char** argv, const char* purpose) {
    int device = 0;
    mc::parseOptions(argc, argv, purpose,
                     {mc::seedOption(seed_), mc::trialsOption(trials_), mc::deviceOption(device)});
    mc::useDevice(device);
  }

  template <typename Trials>
  void measure(const char* name) {
    mc::GpuTimer timer;
    rows_.push_back(measureWith<Trials, 128>(name, timer));
    rows_.push_back(measureWith<Trials, 256>(name, timer));
    rows_.push_back(measureWith<Trials, 512>(name, timer));
  }

  void print() const { mc::print(mc::csvOf(rows_)); }

 private:
  template <typename Trials, unsigned BlockSize>
  mc::Row measureWith(const char* name, mc::GpuTimer& timer) const {
    const unsigned blocks = 8 * mc::residentBlocks(countHits<Trials, BlockSize>, BlockSize);
    const mc::DeviceArray<typename Trials::State> states(uint64_t{blocks} * BlockSize);
    if (trials_ / 2 < states.size()) mc::fail("--trials is too few to fill this GPU");
    seedStates<<<blocks, BlockSize>>>(seed_, states.data());
    CUDA_CHECK_LAUNCH();

    mc::DeviceArray<mc::Count> total(1);
    const auto reset = [&] { total.fillBytes(0); };
    const auto launch = [&] {
      countHits<Trials, BlockSize><<<blocks, BlockSize>>>(states.data(), trials_ / 2, total.data());
    };
    mc::Result result = timeMonitored(timer, reset, launch);
    result.trials = trials_ / 2 * 2;
    result.blockSize = BlockSize;
    mc::Count hits = 0;
    total.download(&hits);
    result.hits = hits;
    return checkedRow(name, result);
  }

  uint64_t seed_ = 0;
  uint64_t trials_ = 0;
  mc::Table rows_;
};

}  // namespace bench
