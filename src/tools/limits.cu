// Measures what the card can do, with kernels that run no trials. Prints limits.csv.
#include <algorithm>
#include <cstring>

#include "../timing/gpu/pinned.cuh"
#include "../timing/gpu/timer.cuh"
#include "../util/memory.h"
#include "../util/options.h"
#include "../util/portable.h"
#include "../util/text.h"

namespace mc {
namespace {

constexpr int kHopStride = 1 << 12;  // words: every hop lands on a cache line of its own
constexpr int kHops = 256;

__global__ void nothing() {}

// Each load needs the one before it, so none can overlap. `zeros` must hold zeros.
__global__ void chase(const uint32_t* zeros, int hops, uint32_t* end) {
  uint32_t at = 0;
  for (int hop = 0; hop < hops; ++hop) at += zeros[at] + kHopStride;
  *end = at;
}

void printLimit(const char* name, double value, unsigned blockSize = 0) {
  printLine(
      format("%s,%s,%.6g", name, blockSize > 0 ? format("%u", blockSize).c_str() : "", value));
}

double emptyLaunchSeconds(GpuTimer& timer, unsigned blocks, unsigned blockSize) {
  return timer.time(Cache::Cold, [&] { nothing<<<blocks, blockSize>>>(); }).seconds;
}

void measureLatency(GpuTimer& timer) {
  DeviceArray<uint32_t> zeros(uint64_t{kHops} * kHopStride);
  const DeviceArray<uint32_t> end(1);
  zeros.fillBytes(0);
  const auto secondsFor = [&](int hops) {
    return timer.time(Cache::Cold, [&] { chase<<<1, 1>>>(zeros.data(), hops, end.data()); })
        .seconds;
  };
  const double one = secondsFor(1);
  printLimit("one_load_launch_seconds", one);
  printLimit("memory_latency_seconds", (secondsFor(kHops) - one) / (kHops - 1));
}

void measureBandwidth(GpuTimer& timer, double launchSeconds) {
  const double bytes = std::min(1e9, deviceBytesFree() / 4);
  DeviceArray<uint4> from(static_cast<uint64_t>(bytes) / sizeof(uint4));
  const DeviceArray<uint4> to(from.size());
  from.fillBytes(0x5A);
  const Timing read = timer.time(Cache::Cold, [&] { timer.read(from); });
  const Timing copy = timer.time(Cache::Cold, [&] {
    CUDA_CHECK(cudaMemcpyAsync(to.data(), from.data(), from.size() * sizeof(uint4),
                               cudaMemcpyDeviceToDevice));
  });
  printLimit("read_bytes_per_second", bytes / (read.seconds - launchSeconds));
  printLimit("copy_bytes_per_second", 2 * bytes / (copy.seconds - launchSeconds));
}

void measureLink(GpuTimer& timer) {
  const HostArray<uint8_t> host(64 << 20);
  DeviceArray<uint8_t> device(host.size());
  std::memset(host.data(), 1, host.size());
  const auto bytes = static_cast<double>(host.size());
  const auto upload = [&] { return timer.secondsAsSubmitted([&] { device.upload(host.data()); }); };
  printLimit("upload_bytes_per_second", bytes / sampleRepeatedly(upload).seconds);

  // This one stands for the link itself, so the fastest copy counts.
  PinnedPages pinned;
  if (!pinned.add(host.data(), host.size())) return;
  double fastest = upload();
  for (int copy = 0; copy < 20; ++copy) fastest = std::min(fastest, upload());
  printLimit("pinned_upload_bytes_per_second", bytes / fastest);
}

void measureDispatch(GpuTimer& timer, double launchSeconds) {
  const unsigned blocks = 1 << 15;
  for (unsigned size = 8; size <= 1024; size += std::min(size, kWarpSize)) {
    printLimit("dispatch_blocks_per_second",
               blocks / (emptyLaunchSeconds(timer, blocks, size) - launchSeconds), size);
  }
}

}  // namespace

int run(int argc, char** argv) {
  int device = 0;
  parseOptions(argc, argv, "Measures a GPU's limits.", {deviceOption(device)});
  useDevice(device);
  GpuTimer timer;
  const double launchSeconds = emptyLaunchSeconds(timer, 1, 1);
  printLine("name,blocksize,value");
  printLimit("multiprocessors", deviceAttribute(cudaDevAttrMultiProcessorCount));
  printLimit("resident_threads", residentThreads());
  printLimit("l2_bytes", deviceAttribute(cudaDevAttrL2CacheSize));
  printLimit("single_to_double_ratio",
             deviceAttribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  printLimit("empty_launch_seconds", launchSeconds);
  measureLatency(timer);
  measureBandwidth(timer, launchSeconds);
  measureLink(timer);
  measureDispatch(timer, launchSeconds);
  return 0;
}

}  // namespace mc
