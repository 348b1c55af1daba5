#include "disturbance.h"

#include <algorithm>

namespace mc {
namespace {

// A computing neighbour takes half of the time. Drawing a screen takes a little, and only now and
// then, which the median of a timing shrugs off.
constexpr double kMostAbsent = 0.1;

// Cards rest somewhat under their rated boost clock. A step within one timing is judged harder.
constexpr double kLeastShareOfRated = 0.75;
constexpr double kLeastShareOfFastest = 0.92;

constexpr int kMostSamplesWhileWaiting = 40;
constexpr int kMostAttempts = 3;

// Between two processes, or two cards of one model.
constexpr double kLaunchDriftSeconds = 0.25e-6;
constexpr double kRateDrift = 0.01;

// Sampling keeps the card busy, so this also lets an idle one raise its clock.
Conditions waitForQuiet(double ratedMhz, const std::function<ClockSample()>& sampleClock) {
  for (int samples = 1;; ++samples) {
    Conditions now(ratedMhz);
    now.add(sampleClock());
    if (now.disturbance() == Disturbance::None || samples == kMostSamplesWhileWaiting) return now;
  }
}

}  // namespace

void Conditions::add(ClockSample sample) {
  mostAbsent_ = std::max(mostAbsent_, sample.absentShare);
  slowestMhz_ = slowestMhz_ == 0 ? sample.clockMhz : std::min(slowestMhz_, sample.clockMhz);
  fastestMhz_ = std::max(fastestMhz_, sample.clockMhz);
}

Disturbance Conditions::disturbance() const {
  if (mostAbsent_ > kMostAbsent) return Disturbance::Neighbour;
  const double leastMhz =
      std::max(kLeastShareOfRated * ratedMhz_, kLeastShareOfFastest * fastestMhz_);
  return slowestMhz_ < leastMhz ? Disturbance::Throttled : Disturbance::None;
}

Result timeUndisturbed(double ratedMhz, const std::function<ClockSample()>& sampleClock,
                       const MonitoredTiming& time) {
  for (int attempt = 1;; ++attempt) {
    Conditions conditions = waitForQuiet(ratedMhz, sampleClock);
    const bool staysBusy = conditions.disturbance() != Disturbance::None;
    Result result = time([&] { conditions.add(sampleClock()); });
    conditions.add(sampleClock());
    result.clockMhz = conditions.clockMhz();
    result.disturbance = conditions.disturbance();
    if (result.disturbance == Disturbance::None || staysBusy || attempt == kMostAttempts) {
      return result;
    }
  }
}

Timing allowingForRerun(Timing onGpu) {
  onGpu.spread = std::max(onGpu.spread, kRateDrift + kLaunchDriftSeconds / onGpu.seconds);
  return onGpu;
}

}  // namespace mc
