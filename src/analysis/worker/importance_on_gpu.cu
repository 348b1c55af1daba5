// The worker of `make estimate METHOD=importance` on a GPU.
#include "main.h"

#include <memory>

#include "../../../helper_cuda.h"
#include "../../timing/gpu/grid.cuh"
#include "../importance/findings.h"
#include "../importance/points.h"
#include "../methods/importance.h"

namespace mc {
namespace importance {
namespace {

constexpr unsigned kThreadsPerBlock = 128;

// A histogram of the hits' weights. Each block keeps its own in shared memory, and adds it to the
// total once. While weighing, all of a warp's threads read the same float of the table, which costs
// one load.
__global__ void __launch_bounds__(kThreadsPerBlock)
    countByWeight(const float* __restrict__ table, int components, uint64_t seed, Range trials,
                  Count* totals) {
  __shared__ uint32_t counters[kWeightCounters];
  for (unsigned at = threadIdx.x; at < kWeightCounters; at += kThreadsPerBlock) counters[at] = 0;
  __syncthreads();

  for (uint64_t trial = trials.begin + threadInGrid(); trial < trials.end;
       trial += threadsInGrid()) {
    const Weighed found = runTrial(table, components, seed, trial);
    for (int kind = 0; kind < kKinds; ++kind) {
      if (countOf(kind, found.marks) != 0) atomicAdd(&counters[found.counterOf(kind)], 1U);
    }
  }
  __syncthreads();

  for (unsigned at = threadIdx.x; at < kWeightCounters; at += kThreadsPerBlock) {
    if (counters[at] != 0) atomicAdd(&totals[at], Count{counters[at]});
  }
}

class GpuWeigher final : public Processor {
 public:
  explicit GpuWeigher(uint64_t seed) : seed_(seed) {}

  PartialSums run(const Task& task) override {
    const std::vector<float> floats = tableFloatsOf(task);
    if (floats.size() != table_->size()) table_.reset(new DeviceArray<float>(floats.size()));
    table_->upload(floats.data());
    totals_.fillBytes(0);

    // A slice lasts a fifth of a second, so no block's 32-bit counters can overflow.
    const uint64_t waves = 4;
    const uint64_t threads =
        std::min<uint64_t>(task.batch.trials.size(), waves * residentThreads());
    const auto blocks = static_cast<unsigned>(divideRoundingUp(threads, kThreadsPerBlock));
    countByWeight<<<blocks, kThreadsPerBlock>>>(table_->data(),
                                                tableIn(floats, kCoordinateCount).components, seed_,
                                                task.batch.trials, totals_.data());
    CUDA_CHECK_LAUNCH();

    std::vector<uint64_t> totals(kWeightCounters);
    totals_.download(totals.data(), totals.size());
    return {totals, {}};
  }

 private:
  uint64_t seed_;
  std::unique_ptr<DeviceArray<float>> table_{new DeviceArray<float>(0)};
  DeviceArray<Count> totals_{kWeightCounters};
};

}  // namespace
}  // namespace importance

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  useDevice(options.device);
  importance::GpuWeigher gpu(options.seed);
  importance::BlockCounter host(importance::scenarioModel(), cpuWith(options.threads),
                                options.seed);
  return serve(
      gpu, [&](const Task& task) { importance::requireSameWeights(gpu, host, task); },
      importance::describerFor(options.seed));
}

}  // namespace mc
