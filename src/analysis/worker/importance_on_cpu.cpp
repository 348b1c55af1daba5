// The worker of `make estimate METHOD=importance` on the CPU.
#include "main.h"

#include "../importance/findings.h"
#include "../importance/points.h"
#include "../methods/importance.h"

namespace mc {
namespace importance {
namespace {

// One trial after another, as a GPU runs them: what the blocks are checked against.
struct InOrderCounter final : Processor {
  explicit InOrderCounter(uint64_t ofSeed) : seed(ofSeed) {}

  PartialSums run(const Task& task) override {
    const std::vector<float> floats = tableFloatsOf(task);
    const MixtureTable mixture = tableIn(floats, kCoordinateCount);
    std::vector<uint64_t> counters(kWeightCounters);
    for (uint64_t trial = task.batch.trials.begin; trial < task.batch.trials.end; ++trial) {
      runTrial(mixture.floats, mixture.components, seed, trial).addTo(counters.data());
    }
    return {counters, {}};
  }

  uint64_t seed;
};

}  // namespace
}  // namespace importance

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  importance::BlockCounter cpu(importance::scenarioModel(), cpuWith(options.threads), options.seed);
  importance::InOrderCounter inOrder(options.seed);
  return serve(
      cpu, [&](const Task& task) { importance::requireSameWeights(cpu, inOrder, task); },
      importance::describerFor(options.seed));
}

}  // namespace mc
