// The hits in stretches of trials, untimed, for `make estimate`.
#pragma once

#include <numeric>

#include "../cpu/parallel.h"
#include "options.h"

namespace mc {

// For each replicate. Plain sampling has one.
using Hits = std::vector<uint64_t>;
using Counter = std::function<Hits(Range trials)>;

inline uint64_t sumOf(const Hits& hits) {
  return std::accumulate(hits.begin(), hits.end(), uint64_t{0});
}

// The host cannot repeat all that a GPU counts, so it repeats the start.
void requireSameStart(Range trials, const Counter& count, const Counter& countOnHost);

// Answers each line of stdin, so that one start of a GPU serves a whole estimate:
//
//   check A:B    "checked" if check(A to B - 1) passes, or else "wrong CAUSE"
//   count A:B    "counted SECONDS HITS..."
int serveCounts(const Counter& count, const std::function<void(Range)>& check);

// `--count`, for plain trials. With A:B it counts those in slices, printing "counted TRIALS HITS"
// after each and "checked" once the whole has passed. With "-" it serves.
Option countOption(std::string& request);
int reportCount(uint64_t seed, const std::string& request, Cpu host,
                const std::function<uint64_t(Range)>& count);

}  // namespace mc
