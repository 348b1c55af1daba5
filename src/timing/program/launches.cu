// Times the kernel of a program that was not written for us.
//
// `kernel<<<...>>>(...)` compiles to a call of cudaLaunchKernel, and the linker's --wrap sends that
// call here. The sweep starts the program twice:
//
//   1. With MONTECARLO_SEEN=file. Each launch goes straight on, so the program prints its own rate
//      and an answer that no repeat has spoilt. At exit, the file says what was launched.
//   2. With MONTECARLO_TIMED=file and MONTECARLO_REPEATABLE=N, where the first start made N
//   launches
//      that were alike. Some of them are repeated under our timer, and a row for the slowest goes
//      to the file: a warm-up with no trials looks the same from outside. With N = 0 the row has
//      only the card's clock.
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

uint64_t numberIn(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? 0 : std::strtoull(text, nullptr, 10);
}

uint64_t trialsOfCell() { return numberIn("MONTECARLO_TRIALS"); }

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

  void seeOtherKind() { hasOtherKind_ = true; }

 private:
  // "failed WHY", "repeatable LAUNCHES", or "printed WHY" where one launch is not all of the work.
  std::string verdict() const {
    if (!failure_.empty()) return "failed " + failure_;
    if (hasOtherKind_) return "printed launches a graph, or a kernel with attributes";
    if (severalKernels_) return "printed launches several different kernels";
    if (launches_ > 1 && (severalShapes_ || !hasAThreadForEachTrial(first_))) {
      return "printed launches its kernel several times, perhaps on a part of the trials each";
    }
    return "repeatable " + std::to_string(launches_);
  }

  uint64_t launches_ = 0;
  Call first_ = {};
  bool hasOtherKind_ = false;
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

LaunchLog& launchLog() {
  static LaunchLog log;
  return log;
}

// In the second start. It times the first two launches and the last, and there ends the program.
void timeIfAsked(const Call* call) {
  static const char* const path = std::getenv("MONTECARLO_TIMED");
  static bool timing = false;  // the timer's own launches come this way too
  static uint64_t seen = 0;
  static Result slowest;
  if (path == nullptr || timing) return;
  const uint64_t launches = call == nullptr ? 0 : numberIn("MONTECARLO_REPEATABLE");
  ++seen;
  if (seen > 2 && seen < launches) return;
  timing = true;
  const int status = statusOf("its kernel failed when repeated", [&]() -> int {
    const Result result = launches > 0 ? timeRepeats(*call) : monitorOnly();
    if (result.timing.seconds >= slowest.timing.seconds) slowest = result;
    if (!(std::ofstream(path) << csvOf({rowOf(slowest)}) << std::flush))
      fail("cannot write a file");
    return 0;
  });
  if (status != 0 || seen >= launches) _exit(status);
  timing = false;
}

cudaError_t intercept(const Call& call, cudaStream_t stream) {
  // Launches that are captured into a graph do not run yet.
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  if (stream != nullptr) cudaStreamIsCapturing(stream, &capture);
  if (capture == cudaStreamCaptureStatusNone) timeIfAsked(&call);
  const cudaError_t status = call.send(stream);
  launchLog().see(call, status);
  return status;
}

void interceptOtherKind() {
  timeIfAsked(nullptr);
  launchLog().seeOtherKind();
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
WRAP(cudaLaunchCooperativeKernel)
WRAP(cudaLaunchCooperativeKernel_ptsz)

// These are only seen, and not timed. None has more than three arguments, and all are pointers.
#define NOTICE(name)                                                               \
  extern "C" __attribute__((weak)) cudaError_t __real_##name(void*, void*, void*); \
  extern "C" cudaError_t __wrap_##name(void* first, void* second, void* third) {   \
    mc::interceptOtherKind();                                                      \
    return __real_##name(first, second, third);                                    \
  }

NOTICE(cudaLaunchKernelExC)
NOTICE(cudaLaunchKernelExC_ptsz)
NOTICE(cudaGraphLaunch)
NOTICE(cudaGraphLaunch_ptsz)
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
// readability-identifier-naming)
