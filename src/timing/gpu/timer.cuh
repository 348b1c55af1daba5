// The one GPU timer: for our kernels, the baselines and the card's limits.
#pragma once

#include "../../../helper_cuda.h"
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
    start_.record();
    work();
    CUDA_CHECK_LAUNCH();
    stop_.record();
    return stop_.secondsSince(start_);
  }

  // The GPU's own time for `launch`, after an untimed `prepare` each time.
  template <typename Prepare, typename Launch>
  Timing time(Cache cache, const Prepare& prepare, const Launch& launch) {
    const auto sample = [&]() -> double {
      prepare();
      if (cache == Cache::Cold) emptyL2();
      launchSpin(kGateCycles);  // meanwhile the host queues both events and the launch
      return secondsAsSubmitted(launch);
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

  // An idle GPU has lowered its clock. This keeps it busy until that is back up.
  void wake() {
    static bool awake = false;
    for (int spins = 0; !awake && spins < kMostWakeSpins; ++spins) {
      const double seconds = secondsAsSubmitted([] { launchSpin(kWakeCycles); });
      awake = kWakeCycles / seconds / 1e6 > 0.95 * ratedMhz();
    }
    awake = true;
  }

  // By reading. Writing would leave dirty lines, and the timed kernel would pay to flush them.
  void emptyL2() { read(ballast_); }

  DeviceArray<uint4> ballast_;
  DeviceArray<uint32_t> sink_;
  Event start_;
  Event stop_;
};

}  // namespace mc
