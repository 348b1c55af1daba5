// From repeated timings to one figure. Ours and the baselines', GPU and CPU, all pass through here.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "result.h"

namespace mc {

Timing summarise(std::vector<double> seconds);

// Takes 51 samples, or fewer of a slow one. `takeSample` gives its seconds.
Timing sampleRepeatedly(const std::function<double()>& takeSample);

template <typename Work>
double wallSeconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace mc
