// The worker of `make estimate` on the CPU.
#include "main.h"

#include "cpu_counter.h"

namespace mc {

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  CpuCounter<Sequence> cpu(cpuWith(options.threads), options.seed);
  CpuCounter<Sequence> inOrder(cpuWith(options.threads), options.seed, Counting::InOrder);
  return serve(
      cpu, [&](const Task& task) { requireSameStart(cpu, inOrder, task); },
      describerFor(options.seed));
}

}  // namespace mc
