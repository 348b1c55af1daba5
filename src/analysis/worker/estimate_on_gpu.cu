// The worker of `make estimate` on a GPU.
#include "main.h"

#include "gpu_counter.cuh"

namespace mc {

int run(int argc, char** argv) {
  const Request options(argc, argv, kWorkersPurpose);
  useDevice(options.device);
  GpuCounter<Sequence> gpu(options.seed);
  return serve(gpu, [&](const Task& task) { gpu.check(task); }, describerFor(options.seed));
}

}  // namespace mc
