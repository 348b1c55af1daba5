// Times the count of Sobol points on a GPU.
#include "../../analysis/worker/gpu_counter.cuh"
#include "../../timing/gpu/measure.cuh"
#include "sobol_row.h"

namespace mc {
namespace {

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t wanted = 0;
  int device = 0;
  parseOptions(argc, argv, "Times the count of Sobol points.",
               {seedOption(seed), trialsOption(wanted), deviceOption(device)});
  useDevice(device);
  const Task task = sobolTask(wanted);
  GpuCounter<sobol::Sequence> gpu(seed);
  gpu.check(task);

  GpuTimer timer;
  Result result = timeMonitored(timer, [&] { gpu.reset(); }, [&] { gpu.launch(task); });
  result.blockSize = kCountBlockSize;
  printSobolRow(result, seed, {gpu.download(task).counters, task.batch.trials.end});
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
