// Importance sampling: trials come from a mixture that favours hits, and a hit counts for its
// weight. ../importance/ finds the mixture. This is one whole trial, as a GPU's thread runs it.
#pragma once

#include "../../scenario/description.h"
#include "../../scenario/trial.h"
#include "../importance/findings.h"
#include "../worker/serve.h"

namespace mc {
namespace importance {

struct Trial {
  float point[kCoordinateCount];
  Values values;
};

PORTABLE Trial drawTrial(MixtureTable mixture, Generators<1>& random) {
  Trial trial;
  drawFrom(mixture, random, trial.point);
  inputTablesOf<1>(trial.point, trial.values.at);
  return trial;
}

// A plain miss is not weighed.
PORTABLE Weighed runTrial(const float* table, int components, uint64_t seed, uint64_t number) {
  // The dimensions are a constant, so that loops unroll.
  const MixtureTable mixture = {table, components, kCoordinateCount};
  Generators<1> random({seed, kStreamOfTrials}, number);
  const Trial trial = drawTrial(mixture, random);
  const uint32_t marks = marksOf(trial.values);
  if (marks == 0) return {0, 0};

  float weight = 0;
  uint32_t word = 0;
  weigh<1>(mixture, trial.point, &weight);
  random.words(&word);
  return {marks, weightClassOf(weight, word)};
}

inline std::function<std::string(const Task&)> describerFor(uint64_t seed) {
  return [seed](const Task& task) {
    const std::vector<float> floats = tableFloatsOf(task);
    Generators<1> random({seed, kStreamOfTrials}, task.batch.trials.begin);
    return trialInWords(drawTrial(tableIn(floats, kCoordinateCount), random).values.at);
  };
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
