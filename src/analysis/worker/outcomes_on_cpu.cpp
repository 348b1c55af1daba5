// The worker of `make outcomes` on the CPU.
#include "main.h"

#include "scenario_trials.h"

namespace mc {
namespace {

int work(WorkerOptions options) {
  const ScenarioTrials<Sequence> trials(options.seed);
  CpuProcessor cpu(cpuWith(options.threads), scenarioLayout(), trials);
  return serve(cpu, [](const Task& /*task*/) {});  // it is what a GPU is checked against
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) { return mc::runWorker(argc, argv, mc::work); }
