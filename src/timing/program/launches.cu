// Times the kernel of a program that was not written for us.
//
// `kernel<<<...>>>(...)` compiles to a call of cudaLaunchKernel, and the linker's --wrap sends that
// call here. The sweep starts the program twice:
//
//   1. With MONTECARLO_SEEN=file. Each launch goes straight on, so the program prints its own rate
//      and an answer that no repeat has spoilt. At exit, the file says what was launched.
//   2. With MONTECARLO_TIMED=file. The program ends at its first launch, and a row goes there.
//      With MONTECARLO_REPEATABLE too, that launch is first repeated under our timer.
#include <unistd.h>

#include <fstream>

#include "../../util/text.h"
#include "../gpu/measure.cuh"
#include "../row.h"

namespace mc {
namespace {

using Launcher = cudaError_t (*)(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                 size_t sharedBytes, cudaStream_t stream);

struct Call {
  Launcher launcher;
  const void* kernel;
  dim3 grid;
  dim3 block;
  void** arguments;
  size_t sharedBytes;

  cudaError_t send(cudaStream_t stream) const {
    return launcher(kernel, grid, block, arguments, sharedBytes, stream);
  }
  unsigned blockSize() const { return block.x * block.y * block.z; }
  uint64_t threads() const { return uint64_t{grid.x} * grid.y * grid.z * blockSize(); }
};

uint64_t trialsOfCell() {
  const char* trials = std::getenv("MONTECARLO_TRIALS");
  return trials == nullptr ? 0 : std::strtoull(trials, nullptr, 10);
}

// Only such a launch is sure to be all of the work. A fixed grid may stride over any part of it.
bool hasAThreadForEachTrial(const Call& call) {
  return call.threads() + call.blockSize() > trialsOfCell() &&
         call.threads() <= trialsOfCell() + call.blockSize();
}

// It keeps to memory until the program ends: a write would land inside the program's own timing.
class LaunchLog {
 public:
  ~LaunchLog() {
    const char* path = std::getenv("MONTECARLO_SEEN");
    if (path != nullptr) std::ofstream(path) << verdict() << '\n';
  }

  void see(const Call& call, cudaError_t status) {
    if (launches_++ == 0) first_ = call;
    severalKernels_ = severalKernels_ || call.kernel != first_.kernel;
    severalShapes_ = severalShapes_ || call.threads() != first_.threads() ||
                     call.blockSize() != first_.blockSize();
    if (status != cudaSuccess) failure_ = cudaGetErrorString(status);
  }

 private:
  // "failed WHY", "repeatable", or "printed WHY" where one launch is not all of the work.
  std::string verdict() const {
    if (!failure_.empty()) return "failed " + failure_;
    if (severalKernels_) return "printed launches several different kernels";
    if (launches_ > 1 && (severalShapes_ || !hasAThreadForEachTrial(first_))) {
      return "printed launches its kernel several times, perhaps on a part of the trials each";
    }
    return "repeatable";
  }

  uint64_t launches_ = 0;
  Call first_ = {};
  bool severalKernels_ = false;
  bool severalShapes_ = false;
  std::string failure_;
};

Result timeRepeats(const Call& call) {
  CUDA_CHECK(cudaDeviceSynchronize());  // its inputs may be on their way in another stream
  GpuTimer timer;
  const auto launch = [&] { CUDA_CHECK(call.send(nullptr)); };
  Result result =
      ClockMonitor().timeUndisturbed([&](const std::function<void()>& sampleClock) -> Result {
        Result times;
        times.timing = allowingForRerun(timer.time(Cache::Cold, launch));
        sampleClock();
        times.warmSeconds = timer.time(Cache::Warm, launch).seconds;
        return times;
      });
  result.trials = trialsOfCell();
  recordBlocks(call.blockSize(), residentBlocks(call.kernel, call.blockSize(), call.sharedBytes),
               result);
  return result;
}

// For a program whose own rate must do: at least whether the card is quiet, and its clock.
Result monitorOnly() {
  Result result = ClockMonitor().timeUndisturbed(
      [](const std::function<void()>& /*sampleClock*/) { return Result(); });
  result.trials = trialsOfCell();
  result.timer = Timer::Printed;
  return result;
}

cudaError_t intercept(const Call& call, cudaStream_t stream) {
  static LaunchLog launches;
  static bool timing = false;  // the timer's own launches come this way too
  static const char* const timedPath = std::getenv("MONTECARLO_TIMED");
  if (timedPath != nullptr && !timing) {
    timing = true;
    _exit(statusOf("its kernel failed when repeated", [&]() -> int {
      std::ofstream file(timedPath);
      const bool repeatable = std::getenv("MONTECARLO_REPEATABLE") != nullptr;
      if (!(file << csvOf({rowOf(repeatable ? timeRepeats(call) : monitorOnly())}) << std::flush))
        fail("cannot write a file");
      return 0;
    }));
  }
  const cudaError_t status = call.send(stream);
  launches.see(call, status);
  return status;
}

}  // namespace
}  // namespace mc

// Weak, since a toolkit has only some of these names.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
// readability-identifier-naming)
#define WRAP(name)                                                                              \
  extern "C" __attribute__((weak)) cudaError_t __real_##name(const void*, dim3, dim3, void**,   \
                                                             size_t, cudaStream_t);             \
  extern "C" cudaError_t __wrap_##name(const void* kernel, dim3 grid, dim3 block,               \
                                       void** arguments, size_t sharedBytes,                    \
                                       cudaStream_t stream) {                                   \
    return mc::intercept({__real_##name, kernel, grid, block, arguments, sharedBytes}, stream); \
  }

WRAP(cudaLaunchKernel)
WRAP(cudaLaunchKernel_ptsz)
WRAP(__cudaLaunchKernel)
WRAP(__cudaLaunchKernel_ptsz)
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
// readability-identifier-naming)
