// Times the count of Sobol points on a GPU.
#include "../src/analysis/methods/sobol.h"
#include "../src/analysis/worker/gpu_counter.cuh"
#include "../src/timing/gpu/timer.cuh"
#include "timing.h"

namespace mc {

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the count of Sobol points.");
  useDevice(request.device);
  const uint64_t trials = roundToReplicates(request.trials);
  const Task task = countingTask(kReplicates, {0, trials});
  GpuCounter<sobol::Sequence> gpu(request.seed);
  gpu.check(task);

  GpuTimer timer;
  Result result = timeMonitored(timer, [&] { gpu.reset(); }, [&] { gpu.launch(task); });
  result.blockSize = kCountBlockSize;
  print(csvOf({checkedRow("sobol", result,
                          Totals{trials, 0, gpu.download(task).counters, {}}.hitCount())}));
  return 0;
}

}  // namespace mc
