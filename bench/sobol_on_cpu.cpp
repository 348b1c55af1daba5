// Times the count of Sobol points on the CPU.
#include "../src/analysis/methods/sobol.h"
#include "../src/analysis/worker/cpu_counter.h"
#include "../src/timing/cpu/timer.h"
#include "timing.h"

namespace mc {

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the count of Sobol points.");
  const Cpu cpu = cpuWith(request.threads);
  const uint64_t trials = roundToReplicates(request.trials);
  const Task task = countingTask(kReplicates, {0, trials});
  CpuCounter<sobol::Sequence> counter(cpu, request.seed);
  CpuCounter<sobol::Sequence> inOrder(cpu, request.seed, Counting::InOrder);
  requireSameStart(counter, inOrder, task);

  const auto count = [&] { return Totals{trials, 0, counter.run(task).counters, {}}.hitCount(); };
  const Result result = timeOnCpu(cpu, trials, [&] { return count().hits(); });
  print(csvOf({checkedRow("sobol", result, count())}));
  return 0;
}

}  // namespace mc
