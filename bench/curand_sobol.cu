// The baseline for `sobol`: cuRAND's scrambled Sobol32 inside the kernel, over the same replicates.
#include <curand_kernel.h>

#include <vector>

#include "../src/sampling/replicates.h"
#include "../src/sampling/sobol.h"
#include "gpu_baseline.cuh"

namespace bench {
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
__global__ void __launch_bounds__(BlockSize)
    countHits(mc::SobolDimension* dimensions, mc::Count* total) {
  // A state is 35 words, an odd number, so neighbouring threads use different banks.
  __shared__ State shared[kInputs][Place == StatesIn::Shared ? BlockSize : 1];
  State local[kInputs];
  const auto stateOf = [&](int input) {
    return Place == StatesIn::Shared ? &shared[input][threadIdx.x] : &local[input];
  };

  const uint32_t first = (blockIdx.x * BlockSize + threadIdx.x) * kPointsPerThread;
#pragma unroll
  for (int input = 0; input < kInputs; ++input) {
    mc::SobolDimension& dimension = dimensions[blockIdx.y * kInputs + input];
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
  mc::addBlockSum<BlockSize>(hits, total);
}

template <unsigned BlockSize, StatesIn Place>
mc::Row measure(mc::GpuTimer& timer, mc::SobolDimension* dimensions, uint64_t trials) {
  const uint64_t points = trials / mc::kReplicates;
  if (points < uint64_t{BlockSize} * kPointsPerThread || points > uint64_t{1} << 32) {
    mc::fail("--trials must be from 2^27 to 2^37");
  }
  const dim3 blocks(static_cast<unsigned>(points / kPointsPerThread / BlockSize), mc::kReplicates);
  mc::DeviceArray<mc::Count> total(1);
  const auto reset = [&] { total.fillBytes(0); };
  const auto launch = [&] {
    countHits<BlockSize, Place><<<blocks, BlockSize>>>(dimensions, total.data());
  };
  mc::Result result = timeMonitored(timer, reset, launch);
  result.trials = trials;
  result.blockSize = BlockSize;
  mc::Count hits = 0;
  total.download(&hits);
  result.hits = hits;
  return checkedRow("curand-sobol", result);
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t wanted = 0;
  int device = 0;
  mc::parseOptions(argc, argv, "Times the baseline that uses cuRAND's Sobol points.",
                   {mc::seedOption(seed), mc::trialsOption(wanted), mc::deviceOption(device)});
  mc::useDevice(device);

  std::vector<mc::SobolDimension> onHost(size_t{mc::kReplicates} * kInputs);
  for (int at = 0; at < static_cast<int>(onHost.size()); ++at) {
    onHost[at] = mc::scrambledDimension(seed, at / kInputs, at % kInputs);
  }
  mc::DeviceArray<mc::SobolDimension> dimensions(onHost.size());
  dimensions.upload(onHost.data());

  mc::GpuTimer timer;
  const uint64_t trials = mc::roundToReplicates(wanted);
  mc::print(mc::csvOf({measure<128, StatesIn::Local>(timer, dimensions.data(), trials),
                       measure<512, StatesIn::Local>(timer, dimensions.data(), trials),
                       measure<32, StatesIn::Shared>(timer, dimensions.data(), trials)}));
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return mc::statusOf("curand_sobol", [&] { return bench::run(argc, argv); });
}
