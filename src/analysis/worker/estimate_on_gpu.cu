// The worker of `make estimate` on a GPU.
#include "main.h"

#include "gpu_counter.cuh"

namespace mc {
namespace {

int work(WorkerOptions options) {
  useDevice(options.device);
  GpuCounter<Sequence> gpu(options.seed);
  return serve(gpu, [&](const Task& task) { gpu.check(task); });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) { return mc::runWorker(argc, argv, mc::work); }
