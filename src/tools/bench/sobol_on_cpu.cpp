// Times the count of Sobol points on the CPU.
#include "../../analysis/worker/cpu_counter.h"
#include "../../timing/cpu/timer.h"
#include "sobol_row.h"

namespace mc {
namespace {

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t wanted = 0;
  int threads = 0;
  parseOptions(argc, argv, "Times the count of Sobol points.",
               {seedOption(seed), trialsOption(wanted), threadsOption(threads)});
  const Cpu cpu = cpuWith(threads);
  const Task task = sobolTask(wanted);
  CpuCounter<sobol::Sequence> counter(cpu, seed);
  CpuCounter<sobol::Sequence> inOrder(cpu, seed, Counting::InOrder);
  requireSameStart(counter, inOrder, task);

  const auto count = [&] { return HitCount(counter.run(task).counters, task.batch.trials.end); };
  printSobolRow(timeOnCpu(cpu, task.batch.trials.end, [&] { return count().hits(); }), seed,
                count());
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
