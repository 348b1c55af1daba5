// The baselines for `tuned`: CUB over six float tables, and a kernel that only reads.
#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_reduce.cuh>

#include "../src/timing/cpu/kernels.h"
#include "gpu_baseline.cuh"

namespace bench {
namespace {

// The first thing one would write.
struct HitInTrial {
  const float* tables;
  uint64_t trials;

  __device__ uint32_t operator()(uint32_t trial) const {
    return fastHits(throwFrom(tables, trials, trial));
  }
};

// Four trials an item, so that CUB's loads are 16 bytes wide too.
struct HitsInQuad {
  const float4* tables;
  uint64_t quads;

  __device__ uint32_t operator()(uint32_t quad) const {
    float4 in[6];
    for (int input = 0; input < 6; ++input) in[input] = __ldg(&tables[input * quads + quad]);
    return fastHits({in[0].x, in[1].x, in[2].x, in[3].x, in[4].x, in[5].x}) +
           fastHits({in[0].y, in[1].y, in[2].y, in[3].y, in[4].y, in[5].y}) +
           fastHits({in[0].z, in[1].z, in[2].z, in[3].z, in[4].z, in[5].z}) +
           fastHits({in[0].w, in[1].w, in[2].w, in[3].w, in[4].w, in[5].w});
  }
};

struct Sum {
  __device__ uint32_t operator()(uint32_t a, uint32_t b) const { return a + b; }
};

template <typename Hits>
mc::Row measureCub(const char* name, mc::GpuTimer& timer, uint64_t trials, uint64_t items,
                   Hits hitsIn) {
  const mc::DeviceArray<uint32_t> total(1);

  size_t scratchBytes = 0;
  const auto reduce = [&](void* scratch) {
    CUDA_CHECK(cub::DeviceReduce::TransformReduce(
        scratch, scratchBytes, thrust::counting_iterator<uint32_t>(0), total.data(),
        static_cast<uint32_t>(items), Sum(), hitsIn, 0U));
  };
  reduce(nullptr);
  const mc::DeviceArray<char> scratch(scratchBytes);

  mc::Result result = timeMonitored(timer, [] {}, [&] { reduce(scratch.data()); });
  result.trials = trials;
  uint32_t hits = 0;
  total.download(&hits);
  result.hits = hits;
  return checkedRow(name, result);
}

// The very words that `tuned` reads.
mc::Table measureReadOnly(mc::GpuTimer& timer, uint64_t seed, uint64_t trials) {
  mc::DeviceArray<uint4> tables(trials * sizeof(mc::Words) / sizeof(uint4));
  tables.upload(mc::makeWordTables(mc::cpuWith(), seed, trials).data());
  mc::Table rows;
  for (unsigned blockSize = 128; blockSize <= 1024; blockSize *= 2) {
    mc::Result result = timeMonitored(timer, [] {}, [&] { timer.read(tables, blockSize); });
    result.trials = trials;
    result.blockSize = blockSize;
    rows.push_back(namedRow("read-only", result, mc::Check::None));
    rows.back().set("probability", "");
  }
  return rows;
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int device = 0;
  mc::parseOptions(argc, argv, "Times the baselines that read tables.",
                   {mc::seedOption(seed), mc::trialsOption(trials), mc::deviceOption(device)});
  mc::requireWholeGroups(trials);
  if (trials > UINT32_MAX) mc::fail("--trials must be below 2^32");
  mc::useDevice(device);
  mc::GpuTimer timer;
  mc::requireRoom("GPU", trials, sizeof(mc::Values), mc::deviceBytesFree());
  mc::requireRoom("host", trials, sizeof(mc::Values), mc::hostBytesFree());
  mc::Table rows = measureReadOnly(timer, seed, trials);

  mc::DeviceArray<float> tables(6 * trials);
  tables.upload(mc::makeInputTables(mc::cpuWith(), seed, trials).data());
  rows.push_back(
      measureCub("cub", timer, trials, trials / 4,
                 HitsInQuad{reinterpret_cast<const float4*>(tables.data()), trials / 4}));
  rows.push_back(
      measureCub("cub-scalar", timer, trials, trials, HitInTrial{tables.data(), trials}));
  mc::print(mc::csvOf(rows));
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return mc::statusOf("tables", [&] { return bench::run(argc, argv); });
}
