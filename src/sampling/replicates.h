// How trials are shared among independent replicates.
#pragma once

#include <algorithm>

#include "../util/range.h"

namespace mc {

// Quasi-Monte Carlo points are not independent, so only the scatter of whole replicates shows their
// error. With fewer, that scatter is too uncertain to stop by; with more, each gains less.
constexpr uint32_t kReplicates = 32;

// The same power of two for each replicate, and no more than `wanted` unless that is under one
// each.
inline uint64_t roundToReplicates(uint64_t wanted, uint32_t replicates = kReplicates) {
  return replicates * powerOfTwoWithin(wanted / replicates);
}

// The points of one replicate that are among those trials. Trials are numbered so that more can
// always follow: once every replicate has n points, each in turn gets its next n.
inline Range pointsOf(uint32_t replicate, uint32_t replicates, Range trials) {
  const auto pointsBefore = [=](uint64_t trial) -> uint64_t {
    if (trial < replicates) return replicate < trial ? 1 : 0;
    const uint64_t each = roundToReplicates(trial, replicates) / replicates;
    const uint64_t turnBegins = (replicates + replicate) * each;
    return each + (trial < turnBegins ? 0 : std::min(trial - turnBegins, each));
  };
  return {pointsBefore(trials.begin), pointsBefore(trials.end)};
}

}  // namespace mc
