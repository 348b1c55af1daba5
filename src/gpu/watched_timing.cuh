// One timing for `make bench`, taken as a sweep's are: with a cold cache and a watch for
// neighbours.
#pragma once

#include "timer.cuh"
#include "watch.cuh"

namespace mc {

template <typename Prepare, typename Launch>
Result timeWatched(GpuTimer& timer, const Prepare& prepare, const Launch& launch) {
  return Watch().timeUndisturbed([&](const std::function<void()>& /*look*/) -> Result {
    Result result;
    result.timing = timer.time(Cache::Cold, prepare, launch);
    return result;
  });
}

}  // namespace mc
