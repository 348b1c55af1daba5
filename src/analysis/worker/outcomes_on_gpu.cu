// The worker of `make outcomes` on a GPU.
#include "main.h"

#include "gpu_processor.cuh"
#include "scenario_trials.h"

namespace mc {
namespace {

int work(WorkerOptions options) {
  useDevice(options.device);
  GpuProcessor<Sequence> gpu(options.seed);
  const ScenarioTrials<Sequence> trials(options.seed);
  CpuProcessor host(cpuWith(options.threads), scenarioLayout(), trials);
  return serve(gpu, [&](const Task& task) { requireSameEnd(gpu, host, task); });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) { return mc::runWorker(argc, argv, mc::work); }
