// Importance sampling: trials come from a mixture that favours hits, and a hit counts for its
// weight. ../importance/ finds the mixture. This is one whole trial, as a GPU's thread runs it.
#pragma once

#include "../../scenario/trial.h"
#include "../importance/mixture.h"
#include "../worker/serve.h"

namespace mc {
namespace importance {

constexpr uint32_t kMiss = kWeightClasses;

// The class of the trial's weight, or kMiss.
PORTABLE uint32_t runTrial(const float* table, int components, uint64_t seed, uint64_t trial) {
  // The dimensions are a constant, so that loops unroll.
  const MixtureTable mixture = {table, components, kCoordinateCount};
  Generators<1> random({seed, kStreamOfTrials}, trial);
  float point[kCoordinateCount];
  Values values;
  drawFrom(mixture, random, point);
  inputTablesOf<1>(point, values.at);
  if (!isHit(values)) return kMiss;

  float weight = 0;
  uint32_t word = 0;
  weigh<1>(mixture, point, &weight);
  random.words(&word);
  return weightClassOf(weight, word);
}

// As requireSameStart, on fewer trials, since these cost more.
inline void requireSameWeights(Processor& counter, Processor& host, const Task& task) {
  const Range trials = task.batch.trials;
  const uint64_t most = (uint64_t{1} << 28) / std::max<size_t>(task.reducerBytes.size(), 1 << 12);
  requireSameStart(counter, host,
                   task.partOf({trials.begin, std::min(trials.end, trials.begin + most)}));
}

}  // namespace importance
}  // namespace mc
