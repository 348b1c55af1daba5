// Sees a neighbour or a slow clock from inside the process, where nvidia-smi may list nothing.
#pragma once

#include "../../../helper_cuda.h"
#include "../../util/stopwatch.h"
#include "../disturbance.h"
#include "instruments.cuh"

namespace mc {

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

}  // namespace mc
