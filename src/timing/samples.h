// From repeated timings to one figure. Ours and the baselines', GPU and CPU, all pass through here.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "../util/stopwatch.h"
#include "result.h"

namespace mc {

// The median, with the interquartile range as its spread.
Timing summarise(std::vector<double> seconds);

// When to stop short of 51 samples: at 7 once they have taken the first time, at 3 the second.
struct SampleBudget {
  double secondsForSeven;
  double secondsForThree;
};

constexpr SampleBudget kWholeTiming = {0.05, 2};
constexpr SampleBudget kBriefTiming = {0.01, 0.03};  // for one of several rounds, or a side figure
constexpr SampleBudget kSteadyTiming = {0.002, 0.005};  // for a side figure that hardly varies

// `takeSample` gives its seconds.
Timing sampleRepeatedly(const std::function<double()>& takeSample,
                        SampleBudget budget = kWholeTiming);

// Remembers a kernel's first count, and fails if a later one differs.
class SteadyCount {
 public:
  void record(std::uint64_t hits);
  std::uint64_t hits() const { return hits_; }

 private:
  bool recorded_ = false;
  std::uint64_t hits_ = 0;
};

// Judges from samples of a GPU's clock whether a timing on it can be believed. gpu/timer.cuh
// takes them.

// What one thread saw while it watched the GPU's clocks for a few milliseconds.
struct ClockSample {
  double absentShare;  // of the time, in which it did not run
  double clockMhz;     // while it did
};

// The worst of several samples.
class Conditions {
 public:
  explicit Conditions(double ratedMhz) : ratedMhz_(ratedMhz) {}

  void add(ClockSample sample) {
    mostAbsent_ = std::max(mostAbsent_, sample.absentShare);
    slowestMhz_ = slowestMhz_ == 0 ? sample.clockMhz : std::min(slowestMhz_, sample.clockMhz);
    fastestMhz_ = std::max(fastestMhz_, sample.clockMhz);
  }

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

// ---- A card's power, from the counter of the energy that it has used: energy.cpp ----------------

// In millijoules since some time in the past.
using EnergyCounter = std::function<std::uint64_t()>;

// The driver's, through NVML. Fails with the reason if it or the card has none.
EnergyCounter energyCounterOf(const std::string& pciAddress);

// The counter moves in steps, a tenth of a second apart on an H100, so a reading at any other time
// is stale. This measures from one step to a later one. `wait` pauses briefly and gives the time.
double wattsBetweenSteps(const EnergyCounter& counter, const std::function<double()>& wait);

// The same by the host's clock, while `work` is done again and again.
double wattsDuring(const EnergyCounter& counter, const std::function<void()>& work);

}  // namespace mc
