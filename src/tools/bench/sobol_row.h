// What the bench's two timings of Sobol points share.
#pragma once

#include "../../analysis/methods/sobol.h"
#include "../../sampling/options.h"
#include "../../scenario/reference.h"
#include "../../timing/row.h"

namespace mc {

inline Task sobolTask(uint64_t wanted) {
  return countingTask(kReplicates, {0, roundToReplicates(wanted)});
}

// Checks the hits of a timing, and prints its row as results.csv would have it.
inline void printSobolRow(Result result, uint64_t seed, const HitCount& count) {
  requirePlausible(count, expectation());
  result.scenario = scenarioName();
  result.kernel = "sobol";
  result.seed = seed;
  result.trials = count.trials();
  result.hits = count.hits();
  print(csvOf({rowOf(result)}));
}

}  // namespace mc
