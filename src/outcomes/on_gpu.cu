// `make outcomes` on the GPU: each block fills counters in shared memory, where atomics are cheap,
// then adds them to the total.
#include "../../helper_cuda.h"
#include "../gpu/grid.cuh"
#include "tables.h"

namespace mc {
namespace {

constexpr unsigned kThreads = 256;

struct AtomicIncrement {
  uint32_t* counters;

  __device__ void operator()(int counter) const { atomicAdd(&counters[counter], 1U); }
};

__global__ void tallyTrials(uint64_t seed, HistogramAxis axis, Range trials, uint32_t* totals) {
  __shared__ uint32_t counters[kCounterCount];
  for (unsigned at = threadIdx.x; at < kCounterCount; at += blockDim.x) counters[at] = 0;
  __syncthreads();

  const TrialTally<AtomicIncrement> tally = {axis, {counters}};
  for (uint64_t run = trials.begin / kTrialsPerRun + threadInGrid();
       run * kTrialsPerRun < trials.end; run += threadsInGrid()) {
    forEachTrialOfRun(seed, run, trials, tally);
  }
  __syncthreads();

  for (unsigned at = threadIdx.x; at < kCounterCount; at += blockDim.x) {
    atomicAdd(&totals[at], counters[at]);
  }
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int device = 0;
  parseOptions(argc, argv, "Tallies the outcomes on a GPU.",
               {seedOption(seed), trialsOption(trials), deviceOption(device)});
  useDevice(device);
  DeviceArray<uint32_t> totals(kCounterCount);
  return reportOutcomes(seed, trials, [&](HistogramAxis axis, Range some, Counters& counters) {
    totals.fillBytes(0);
    tallyTrials<<<residentBlocks(tallyTrials, kThreads), kThreads>>>(seed, axis, some,
                                                                     totals.data());
    CUDA_CHECK_LAUNCH();
    uint32_t added[kCounterCount];
    totals.download(added);
    for (int at = 0; at < kCounterCount; ++at) counters[at] += added[at];
  });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("outcomes", [&] { return mc::run(argc, argv); });
}
