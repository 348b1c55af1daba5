#include "samples.h"

#include <algorithm>

#include "../util/failure.h"

namespace mc {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const size_t below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (place - static_cast<double>(below)) * (sorted[above] - sorted[below]);
}

bool isEnough(size_t samples, double totalSeconds, SampleBudget budget) {
  return samples >= 51 || (samples >= 7 && totalSeconds >= budget.secondsForSeven) ||
         (samples >= 3 && totalSeconds >= budget.secondsForThree);
}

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

Timing summarise(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  const double median = quantile(seconds, 0.5);
  return {median, (quantile(seconds, 0.75) - quantile(seconds, 0.25)) / median,
          static_cast<int>(seconds.size())};
}

Timing sampleRepeatedly(const std::function<double()>& takeSample, SampleBudget budget) {
  std::vector<double> seconds;
  double total = 0;
  while (!isEnough(seconds.size(), total, budget)) {
    seconds.push_back(takeSample());
    total += seconds.back();
  }
  return summarise(seconds);
}

void SteadyCount::record(std::uint64_t hits) {
  if (recorded_ && hits != hits_) {
    fail("counted %" PRIu64 " hits once and %" PRIu64 " another time", hits_, hits);
  }
  recorded_ = true;
  hits_ = hits;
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
