#include "samples.h"

#include <algorithm>

namespace mc {
namespace {

double quantile(const std::vector<double>& sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const size_t below = static_cast<size_t>(place);
  const size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (place - static_cast<double>(below)) * (sorted[above] - sorted[below]);
}

bool isEnough(size_t samples, double totalSeconds) {
  return samples >= 51 || (samples >= 7 && totalSeconds >= 0.05) ||
         (samples >= 3 && totalSeconds >= 2);
}

}  // namespace

Timing summarise(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  const double median = quantile(seconds, 0.5);
  return {median, (quantile(seconds, 0.75) - quantile(seconds, 0.25)) / median,
          static_cast<int>(seconds.size())};
}

Timing sampleRepeatedly(const std::function<double()>& takeSample) {
  std::vector<double> seconds;
  double total = 0;
  while (!isEnough(seconds.size(), total)) {
    seconds.push_back(takeSample());
    total += seconds.back();
  }
  return summarise(seconds);
}

}  // namespace mc
