// The baseline for `sobol`: cuRAND's scrambled Sobol32 inside the kernel, over the same replicates.
#include "../src/sampling/replicates.h"
#include "../src/sampling/sobol.h"
#include "curand_baseline.cuh"
#include "snowball.cuh"

namespace mc {
namespace {

constexpr int kInputs = 6;

// Consecutive points, so that each costs one step, and enough of them to repay curand_init.
constexpr uint32_t kPointsPerThread = 8192;

using State = curandStateScrambledSobol32_t;

// A state holds an array that is indexed at run time, so it cannot live in registers. It is tried
// in both the other places.
enum class StatesIn { Local, Shared };

// A row of blocks for each replicate.
template <unsigned BlockSize, StatesIn Place>
__global__ void __launch_bounds__(BlockSize) countPoints(SobolDimension* dimensions, Count* total) {
  // A state is 35 words, an odd number, so neighbouring threads use different banks.
  __shared__ State shared[kInputs][Place == StatesIn::Shared ? BlockSize : 1];
  State local[kInputs];
  const auto stateOf = [&](int input) {
    return Place == StatesIn::Shared ? &shared[input][threadIdx.x] : &local[input];
  };

  const uint32_t first = (blockIdx.x * BlockSize + threadIdx.x) * kPointsPerThread;
#pragma unroll
  for (int input = 0; input < kInputs; ++input) {
    SobolDimension& dimension = dimensions[blockIdx.y * kInputs + input];
    curand_init(dimension.direction, dimension.origin, first, stateOf(input));
  }

  uint32_t hits = 0;
#pragma unroll 16
  for (uint32_t point = 0; point < kPointsPerThread; ++point) {
    float unit[kInputs];
#pragma unroll
    for (int input = 0; input < kInputs; ++input) unit[input] = curand_uniform(stateOf(input));
    hits += fastHits(throwFrom(unit));
  }
  addBlockSum<BlockSize>(hits, total);
}

template <unsigned BlockSize, StatesIn Place>
Row measure(GpuTimer& timer, SobolDimension* dimensions, uint64_t trials) {
  const uint64_t points = trials / kReplicates;
  if (points < uint64_t{BlockSize} * kPointsPerThread || points > uint64_t{1} << 32) {
    fail("--trials must be from 2^27 to 2^37");
  }
  const dim3 blocks(static_cast<unsigned>(points / kPointsPerThread / BlockSize), kReplicates);
  return timeCount("curand-sobol", timer, trials, BlockSize, [&](Count* total) {
    countPoints<BlockSize, Place><<<blocks, BlockSize>>>(dimensions, total);
  });
}

}  // namespace

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the baseline that uses cuRAND's Sobol points.");
  useDevice(request.device);

  std::vector<SobolDimension> onHost(size_t{kReplicates} * kInputs);
  for (int at = 0; at < static_cast<int>(onHost.size()); ++at) {
    onHost[at] = scrambledDimension(request.seed, at / kInputs, at % kInputs);
  }
  DeviceArray<SobolDimension> dimensions(onHost.size());
  dimensions.upload(onHost.data());

  GpuTimer timer;
  const uint64_t trials = roundToReplicates(request.trials);
  print(csvOf({measure<128, StatesIn::Local>(timer, dimensions.data(), trials),
               measure<512, StatesIn::Local>(timer, dimensions.data(), trials),
               measure<32, StatesIn::Shared>(timer, dimensions.data(), trials)}));
  return 0;
}

}  // namespace mc
