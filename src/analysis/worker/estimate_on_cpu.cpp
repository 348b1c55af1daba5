// The worker of `make estimate` on the CPU.
#include "main.h"

#include "cpu_counter.h"

namespace mc {
namespace {

int work(WorkerOptions options) {
  CpuCounter<Sequence> cpu(cpuWith(options.threads), options.seed);
  CpuCounter<Sequence> inOrder(cpuWith(options.threads), options.seed, Counting::InOrder);
  return serve(cpu, [&](const Task& task) { requireSameStart(cpu, inOrder, task); });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) { return mc::runWorker(argc, argv, mc::work); }
