// Times one launch of `make outcomes`' tally over all the trials.
#include "../src/analysis/methods/plain.h"
#include "../src/analysis/outcomes/findings.h"
#include "../src/analysis/worker/gpu_processor.cuh"
#include "../src/analysis/worker/scenario_trials.h"
#include "../src/timing/gpu/timer.cuh"
#include "timing.h"

namespace mc {

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the tally of `make outcomes`.");
  const uint64_t trials = request.trials;
  useDevice(request.device);
  GpuProcessor<plain::Sequence> gpu(request.seed);
  const ScenarioTrials<plain::Sequence> onHost(request.seed);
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
  result.blockSize = kReduceBlockSize;
  print(csvOf({checkedRow("outcomes", result, {outcomes::countOfAll(checked).hits, trials})}));
  return 0;
}

}  // namespace mc
