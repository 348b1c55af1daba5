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

}  // namespace mc
