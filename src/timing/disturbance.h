// Judges from samples of a GPU's clock whether a timing on it can be believed. gpu/monitor.cuh
// takes them.
#pragma once

#include <functional>

#include "result.h"

namespace mc {

// What one thread saw while it watched the GPU's clocks for a few milliseconds.
struct ClockSample {
  double absentShare;  // of the time, in which it did not run
  double clockMhz;     // while it did
};

// The worst of several samples.
class Conditions {
 public:
  explicit Conditions(double ratedMhz) : ratedMhz_(ratedMhz) {}

  void add(ClockSample sample);
  Disturbance disturbance() const;
  double clockMhz() const { return slowestMhz_; }

 private:
  double ratedMhz_;
  double mostAbsent_ = 0;
  double slowestMhz_ = 0;
  double fastestMhz_ = 0;
};

// Takes one timing, and calls the function it is given between its parts to have the clock sampled.
using MonitoredTiming = std::function<Result(const std::function<void()>& sampleClock)>;

// Waits a bounded time for a quiet card, and repeats a disturbed timing a bounded number of times.
// It always gives a result, with its clock and whether it was disturbed.
Result timeUndisturbed(double ratedMhz, const std::function<ClockSample()>& sampleClock,
                       const MonitoredTiming& time);

// Samples taken back to back agree better than two runs do. This widens their spread to suit.
Timing allowingForRerun(Timing onGpu);

}  // namespace mc
