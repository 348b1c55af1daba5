// The one GPU timer: for our kernels, the baselines and the card's limits.
#pragma once

#include "../../util/portable.h"
#include "../../util/stopwatch.h"
#include "../../util/text.h"
#include "../result.h"
#include "../samples.h"
#include "instruments.cuh"

namespace mc {

enum class Cache { Cold, Warm };

class GpuTimer {
 public:
  // It launches nothing, so the first launch is still to come.
  GpuTimer()
      : ballast_(uint64_t{2} * deviceAttribute(cudaDevAttrL2CacheSize) / sizeof(uint4) + 4),
        sink_(1) {
    ballast_.fillBytes(0);
  }

  // The course's method: two events around the work, with whatever else that takes in.
  template <typename Work>
  double secondsAsSubmitted(const Work& work) {
    submitBetweenEvents(work);
    return stop_.secondsSince(start_);
  }

  // The GPU's own time for `launch`, after an untimed `prepare` each time.
  template <typename Prepare, typename Launch>
  Timing time(Cache cache, const Prepare& prepare, const Launch& launch) {
    const auto sample = [&]() -> double {
      prepare();
      if (cache == Cache::Cold) emptyL2();
      gate_.close(kGateCycles);
      submitBetweenEvents(launch);
      gate_.open();  // all three are queued, so the host's delays cannot come between them
      return stop_.secondsSince(start_);
    };
    wake();
    sample();
    return sampleRepeatedly(sample);
  }

  template <typename Launch>
  Timing time(Cache cache, const Launch& launch) {
    const auto nothing = [] {};
    return time(cache, nothing, launch);
  }

  void read(const DeviceArray<uint4>& data, unsigned blockSize = 256) {
    launchReadAll(data, sink_.data(), blockSize);
  }

 private:
  static constexpr int kGateCycles = 100000;  // 50 to 100 microseconds
  static constexpr int kWakeCycles = 500000;
  static constexpr int kMostWakeSpins = 40;  // 10 to 20 milliseconds

  template <typename Work>
  void submitBetweenEvents(const Work& work) {
    start_.record();
    work();
    CUDA_CHECK_LAUNCH();
    stop_.record();
  }

  // An idle GPU has lowered its clock. This keeps it busy until that is back up.
  void wake() {
    static bool awake = false;
    for (int spins = 0; !awake && spins < kMostWakeSpins; ++spins) {
      const double seconds = secondsAsSubmitted([&] { gate_.close(kWakeCycles); });
      awake = kWakeCycles / seconds / 1e6 > 0.95 * ratedMhz();
    }
    awake = true;
  }

  // By reading. Writing would leave dirty lines, and the timed kernel would pay to flush them.
  void emptyL2() { read(ballast_); }

  DeviceArray<uint4> ballast_;
  DeviceArray<uint32_t> sink_;
  Gate gate_;
  Event start_;
  Event stop_;
};

// Sees a neighbour or a slow clock from inside the process, where nvidia-smi may list nothing.
class ClockMonitor {
 public:
  // The reading that ended one timing also begins the next, if that follows at once.
  Result timeUndisturbed(const MonitoredTiming& time) {
    bool isFresh = latest_.clockMhz > 0 && sinceLatest_.seconds() < 0.005;
    const auto sample = [&]() -> ClockSample {
      if (!isFresh) latest_ = sampleClock();
      isFresh = false;
      sinceLatest_ = Stopwatch();
      return latest_;
    };
    return mc::timeUndisturbed(ratedMhz(), sample, time);
  }

 private:
  // Longer than a turn, which is about 2 ms. In two launches, because a card before compute 6.0
  // changes turns only between them.
  ClockSample sampleClock() {
    log_.fillBytes(0);
    launchWatchClocks(3000000, log_.data());
    launchWatchClocks(500000, log_.data());
    ClockLog log = {};
    log_.download(&log);
    const auto present = static_cast<double>(log.presentNanoseconds);
    const auto absent = static_cast<double>(log.absentNanoseconds);
    return {absent / (present + absent), 1e3 * static_cast<double>(log.presentCycles) / present};
  }

  DeviceArray<ClockLog> log_{1};
  ClockSample latest_ = {0, 0};
  Stopwatch sinceLatest_;
};

// ---- What the compiler gave a kernel: registers, local memory and shared memory -----------------

// `dynamicSharedBytes` is the launch's third argument.
inline Resources resourcesOf(const void* kernel, size_t dynamicSharedBytes = 0) {
  cudaFuncAttributes attributes = {};
  CUDA_CHECK(cudaFuncGetAttributes(&attributes, kernel));
  return {static_cast<unsigned>(attributes.numRegs), attributes.localSizeBytes,
          attributes.sharedSizeBytes + dynamicSharedBytes};
}

// ---- What all who time a kernel share -----------------------------------------------------------

// With a cold cache, and the clock monitored for a neighbour.
template <typename Prepare, typename Launch>
Result timeMonitored(GpuTimer& timer, const Prepare& prepare, const Launch& launch) {
  return ClockMonitor().timeUndisturbed(
      [&](const std::function<void()>& /*sampleClock*/) -> Result {
        Result result;
        result.timing = allowingForRerun(timer.time(Cache::Cold, prepare, launch));
        return result;
      });
}

// What a kernel takes of a multiprocessor, and how full its blocks leave the GPU. A block takes up
// whole warps, even if it fills none.
inline void recordKernel(const void* kernel, unsigned blockSize, size_t dynamicSharedBytes,
                         Result& result) {
  const unsigned blocksAtOnce = residentBlocks(kernel, blockSize, dynamicSharedBytes);
  result.resources = resourcesOf(kernel, dynamicSharedBytes);
  const double lanes = static_cast<double>(divideRoundingUp(blockSize, kWarpSize) * kWarpSize);
  result.blockSize = blockSize;
  result.laneUse = blockSize / lanes;
  result.occupancy = blocksAtOnce * lanes / residentThreads();
}

// ---- What a kernel costs in energy: the whole card's power while it runs back to back -----------

inline std::string pciAddressOfDevice() {
  int device = 0;
  char address[32] = "";
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetPCIBusId(address, sizeof address, device));
  return address;
}

inline void measureEnergy(const std::function<void()>& launch, Result& result) {
  const EnergyCounter counter = energyCounterOf(pciAddressOfDevice());

  // The host waits only for the batch before the one it has just sent, so the GPU never runs dry.
  const double secondsInBatch = 0.002;
  const auto launchesInBatch = 1 + static_cast<uint64_t>(secondsInBatch / result.timing.seconds);
  Event start;
  Event ends[2];
  uint64_t batches = 0;
  start.record();
  result.watts = wattsDuring(counter, [&] {
    for (uint64_t sent = 0; sent < launchesInBatch; ++sent) launch();
    ends[batches++ % 2].record();
    if (batches > 1) ends[batches % 2].wait();
  });
  const double seconds = ends[(batches - 1) % 2].secondsSince(start);
  result.joulesPerLaunch = result.watts * seconds / static_cast<double>(batches * launchesInBatch);
}

// For a result that has its timing. A counter that is missing or fails costs it only the energy.
inline void recordEnergy(const std::function<void()>& launch, Result& result) {
  try {
    measureEnergy(launch, result);
  } catch (const std::exception& failure) {
    CUDA_CHECK(cudaDeviceSynchronize());  // a kernel's own fault comes up again here
    warn(format("no energy was measured: %s", failure.what()));
  }
}

}  // namespace mc
