// The worker of `make outcomes` on a GPU.
#include "main.h"

#include "gpu_processor.cuh"
#include "scenario_trials.h"

namespace mc {

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  useDevice(options.device);
  GpuProcessor<Sequence> gpu(options.seed);
  const ScenarioTrials<Sequence> trials(options.seed);
  CpuProcessor host(cpuWith(options.threads), scenarioLayout(), trials);
  return serve(
      gpu, [&](const Task& task) { requireSameEnd(gpu, host, task); }, describerFor(options.seed));
}

}  // namespace mc
