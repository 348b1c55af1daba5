// The worker of `make outcomes` on the CPU.
#include "main.h"

#include "scenario_trials.h"

namespace mc {

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  const ScenarioTrials<Sequence> trials(options.seed);
  CpuProcessor cpu(cpuWith(options.threads), scenarioLayout(), trials);
  const auto noCheck = [](const Task& /*task*/) {};  // it is what a GPU is checked against
  return serve(cpu, noCheck, describerFor(options.seed));
}

}  // namespace mc
