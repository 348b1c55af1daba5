// The baselines for `tuned`: CUB over six float tables, and a kernel that only reads.
#include <thrust/iterator/counting_iterator.h>
#include <cub/device/device_reduce.cuh>

#include "../src/timing/cpu/kernels.h"
#include "../src/timing/gpu/timer.cuh"
#include "snowball.cuh"
#include "timing.h"

namespace mc {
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
Row measureCub(const char* name, GpuTimer& timer, uint64_t trials, uint64_t items, Hits hitsIn) {
  const DeviceArray<uint32_t> total(1);
  size_t scratchBytes = 0;
  const auto reduce = [&](void* scratch) {
    CUDA_CHECK(cub::DeviceReduce::TransformReduce(
        scratch, scratchBytes, thrust::counting_iterator<uint32_t>(0), total.data(),
        static_cast<uint32_t>(items), Sum(), hitsIn, 0U));
  };
  reduce(nullptr);
  const DeviceArray<char> scratch(scratchBytes);

  const Result result = timeMonitored(timer, [] {}, [&] { reduce(scratch.data()); });
  uint32_t hits = 0;
  total.download(&hits);
  return checkedRow(name, result, {hits, trials});
}

// The very words that `tuned` reads.
Table measureReadOnly(GpuTimer& timer, uint64_t seed, uint64_t trials) {
  DeviceArray<uint4> tables(trials * sizeof(Words) / sizeof(uint4));
  tables.upload(makeWordTables(cpuWith(), seed, trials).data());
  Table rows;
  for (unsigned blockSize = 128; blockSize <= 1024; blockSize *= 2) {
    Result result = timeMonitored(timer, [] {}, [&] { timer.read(tables, blockSize); });
    result.trials = trials;
    result.blockSize = blockSize;
    rows.push_back(rowOf(result));
    rows.back().set({{"kernel", "read-only"}, {"probability", ""}});
  }
  return rows;
}

}  // namespace

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the baselines that read tables.");
  const uint64_t trials = request.trials;
  requireWholeGroups(trials);
  if (trials > UINT32_MAX) fail("--trials must be below 2^32");
  useDevice(request.device);
  GpuTimer timer;
  requireRoom("GPU", trials, sizeof(Values), deviceBytesFree());
  requireRoom("host", trials, sizeof(Values), hostBytesFree());
  Table rows = measureReadOnly(timer, request.seed, trials);

  DeviceArray<float> tables(6 * trials);
  tables.upload(makeInputTables(cpuWith(), request.seed, trials).data());
  rows.push_back(
      measureCub("cub", timer, trials, trials / 4,
                 HitsInQuad{reinterpret_cast<const float4*>(tables.data()), trials / 4}));
  rows.push_back(
      measureCub("cub-scalar", timer, trials, trials, HitInTrial{tables.data(), trials}));
  print(csvOf(rows));
  return 0;
}

}  // namespace mc
