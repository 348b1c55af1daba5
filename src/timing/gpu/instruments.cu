#include "instruments.cuh"

#include "grid.cuh"

namespace mc {
namespace {

// It also ends by itself, or it would deadlock where launches block.
__global__ void spin(const volatile int* isOpen, int mostCycles) {
  const auto start = clock64();
  while (*isOpen == 0 && clock64() - start < mostCycles) {
  }
}

// Reads 4 x `quarter` items. The store keeps the compiler from dropping the loads, and all but
// never happens.
__global__ void readAll(const uint4* __restrict__ data, uint64_t quarter, uint32_t* sink) {
  if (threadInGrid() >= quarter) return;
  uint32_t mixed = 0;
#pragma unroll
  for (int part = 0; part < 4; ++part) {
    const uint4 loaded = data[part * quarter + threadInGrid()];
    mixed ^= loaded.x ^ loaded.y ^ loaded.z ^ loaded.w;
  }
  if (mixed == 0x9E3779B9) *sink = mixed;
}

__device__ __forceinline__ uint64_t globalNanoseconds() {
  uint64_t time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

__global__ void watchClocks(uint64_t nanoseconds, ClockLog* kept) {
  const uint64_t longestStep = 100000;  // far over the timer's tick and the gap between launches
  ClockLog log = *kept;
  const uint64_t start = globalNanoseconds();
  if (log.lastNanoseconds > 0 && start - log.lastNanoseconds > longestStep) {
    log.absentNanoseconds += start - log.lastNanoseconds;
  }
  log.lastNanoseconds = start;
  auto lastCycle = clock64();
  for (uint64_t present = 0; present < nanoseconds;) {
    const uint64_t now = globalNanoseconds();
    const auto cycle = clock64();
    const uint64_t step = now - log.lastNanoseconds;
    if (step > longestStep) {
      log.absentNanoseconds += step;
    } else {
      present += step;
      log.presentNanoseconds += step;
      log.presentCycles += cycle - lastCycle;
    }
    log.lastNanoseconds = now;
    lastCycle = cycle;
  }
  *kept = log;
}

}  // namespace

void Gate::close(int mostCycles) {
  *isOpen_ = 0;
  spin<<<1, 1>>>(isOpen_, mostCycles);
  CUDA_CHECK_LAUNCH();
}

void launchReadAll(const DeviceArray<uint4>& data, uint32_t* sink, unsigned blockSize) {
  const uint64_t quarter = data.size() / 4;
  const auto blocks = static_cast<unsigned>(divideRoundingUp(quarter, blockSize));
  readAll<<<blocks, blockSize>>>(data.data(), quarter, sink);
  CUDA_CHECK_LAUNCH();
}

void launchWatchClocks(uint64_t nanoseconds, ClockLog* log) {
  watchClocks<<<1, 1>>>(nanoseconds, log);
  CUDA_CHECK_LAUNCH();
}

}  // namespace mc
