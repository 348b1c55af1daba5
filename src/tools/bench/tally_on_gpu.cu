// Times one launch of `make outcomes`' tally over all the trials.
#include <algorithm>

#include "../../analysis/methods/plain.h"
#include "../../analysis/outcomes/findings.h"
#include "../../analysis/worker/gpu_processor.cuh"
#include "../../analysis/worker/scenario_trials.h"
#include "../../sampling/options.h"
#include "../../scenario/reference.h"
#include "../../timing/gpu/measure.cuh"
#include "../../timing/row.h"

namespace mc {
namespace {

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int device = 0;
  parseOptions(argc, argv, "Times the tally of `make outcomes`.",
               {seedOption(seed), trialsOption(trials), deviceOption(device)});
  useDevice(device);
  GpuProcessor<plain::Sequence> gpu(seed);
  const ScenarioTrials<plain::Sequence> onHost(seed);
  CpuProcessor host(cpuWith(), scenarioLayout(), onHost);
  const outcomes::Reduce reduce = [&](const Task& task) -> Totals {
    requireSameEnd(gpu, host, task);
    Totals totals = emptyTotals(task);
    totals.add(gpu.run(task));
    return totals;
  };

  const outcomes::Sampling forAxis = {methodNamed("plain"), std::min<uint64_t>(trials, 1 << 24)};
  const TallyReducer reducer = tallyReducerFor(findPercentiles(reduce, forAxis), scenarioLayout());
  const Batch batch = batchOf(0, {0, trials});
  const Totals checked = reduce(taskOf(reducer, batch));

  GpuTimer timer;
  Result result = timeMonitored(
      timer, [&] { gpu.prepare(reducer, batch); }, [&] { gpu.launch(reducer, batch); });
  if (gpu.download(reducer, batch).counters != checked.counters) fail("the timed tally is wrong");
  result.scenario = scenarioName();
  result.kernel = "outcomes";
  result.blockSize = kReduceBlockSize;
  result.trials = trials;
  result.seed = seed;
  result.hits = outcomes::countOfAll(checked).hits;
  requirePlausible({result.hits, trials}, expectation());
  print(csvOf({rowOf(result)}));
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
