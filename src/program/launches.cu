// Times the kernels of a program that was not written for us.
//
// `kernel<<<...>>>(...)` compiles to a call of cudaLaunchKernel, and the linker's --wrap sends that
// call here. What happens then depends on the environment:
//
//   MONTECARLO_KERNELS=file   Each launch goes straight on, between two events. At exit, the file
//                             has a row for each kernel.
//
//   MONTECARLO_SEEN=file      At exit, the file says what was launched, and whether a call failed.
//
// A Monte Carlo program is started twice. The first time its launches go straight on, so that it
// prints its own rate, and an answer that no repeat has spoilt. The second time:
//
//   MONTECARLO_TIMED=file     The first start made N launches that were alike. Some of them are
//   MONTECARLO_REPEATABLE=N   repeated under our timer, and a row for the slowest goes to the file:
//                             a warm-up with no trials looks the same from outside. With N = 0 the
//                             row has only the card's clock.
//   MONTECARLO_ENERGY=1       That row has the kernel's energy too.
//
// Beside other cells, a start must have its turn (timing/turn.h) before it is timed. The second
// takes it at its first launch, and the first before the program's own timer begins:
//
//   MONTECARLO_TURN_AT_COPY=N At its Nth copy in, which was another cell's last before a launch.
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <functional>
#include <mutex>

#include "../timing/gpu/timer.cuh"
#include "../timing/row.h"
#include "../timing/turn.h"
#include "../util/process.h"
#include "../util/text.h"
#include "kernel_profile.cuh"

namespace mc {
namespace {

using Launcher = cudaError_t (*)(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                 size_t sharedBytes, cudaStream_t stream);

struct Call {
  Launcher launcher;
  const void* kernel;
  LaunchConfig config;
  void** arguments;

  cudaError_t send(cudaStream_t stream) const {
    return launcher(kernel, config.grid, config.block, arguments, config.sharedBytes, stream);
  }
};

uint64_t trialsOfCell() { return environmentCount("MONTECARLO_TRIALS"); }

// Only such a launch is sure to be all of the work. A fixed grid may stride over any part of it.
bool hasAThreadForEachTrial(const LaunchConfig& config) {
  return config.threads() + config.blockSize() > trialsOfCell() &&
         config.threads() <= trialsOfCell() + config.blockSize();
}

// The GPU still holds the context of the cell before, and changing it would add some 100 us to the
// first launch. A memset has it changed now. A kernel would too, but would also warm the driver's
// code, and so take a third off that launch. The program is about to overwrite this memory anyway.
void takeTurnUnnoticed(void* memory, size_t bytes) {
  cudaDeviceSynchronize();  // what it has sent must not run on into another cell's turn
  takeTurn();
  if (cudaMemset(memory, 0, bytes) != cudaSuccess) _exit(1);
  cudaDeviceSynchronize();
}

// It keeps to memory until the program ends: a write would land inside the program's own timing.
class LaunchLog {
 public:
  ~LaunchLog() {
    const char* path = std::getenv("MONTECARLO_SEEN");
    if (path != nullptr && (launches_ > 0 || hasOtherKind_ || !failure_.empty()))
      std::ofstream(path) << csvOf({{{"launches", std::to_string(launches_)},
                                     {"obstacle", obstacle()},
                                     {"in_streams", isInStreams_ || hasOtherKind_ ? "yes" : "no"},
                                     {"copies", std::to_string(copies_)},
                                     {"last_copy_seconds", format("%.9f", lastCopySeconds_.load())},
                                     {"failure", failure_}}});
  }

  // Gives what `copy` does. Only copies to the GPU before the first launch count.
  cudaError_t seeCopy(void* to, size_t bytes, cudaMemcpyKind kind,
                      const std::function<cudaError_t()>& copy) {
    if (launches_ > 0 || kind != cudaMemcpyHostToDevice) return copy();
    if (++copies_ == turnAtCopy_) takeTurnUnnoticed(to, bytes);
    const Stopwatch copying;
    const cudaError_t status = copy();
    if (copies_ >= turnAtCopy_) lastCopySeconds_ = copying.seconds();
    return status;
  }

  void see(const Call& call) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (launches_++ == 0) first_ = call;
    seeStream(call.config.stream);
    severalKernels_ = severalKernels_ || call.kernel != first_.kernel;
    severalShapes_ = severalShapes_ || call.config.threads() != first_.config.threads() ||
                     call.config.blockSize() != first_.config.blockSize();
  }

  // CUDA keeps a thread's last error until the program asks for it, and many never do.
  void noteFailure(const char* what, cudaError_t status) {
    if (status == cudaSuccess || status == cudaErrorPeerAccessAlreadyEnabled) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (failure_.empty()) failure_ = format("%s failed: %s", what, cudaGetErrorString(status));
  }

  void seeStream(cudaStream_t stream) {
    if (stream != nullptr) isInStreams_ = true;
  }

  void seeOtherKind() { hasOtherKind_ = true; }

 private:
  // Why one launch may not be all of the work, or nothing.
  std::string obstacle() const {
    if (hasOtherKind_) return "launches a graph, or a kernel with attributes";
    if (severalKernels_) return "launches several different kernels";
    if (launches_ > 1 && (severalShapes_ || !hasAThreadForEachTrial(first_.config)))
      return "launches its kernel several times, perhaps on a part of the trials each";
    return "";
  }

  std::mutex mutex_;  // a program may launch from several threads
  const uint64_t turnAtCopy_ = environmentCount("MONTECARLO_TURN_AT_COPY");
  std::atomic<uint64_t> copies_{0};
  std::atomic<double> lastCopySeconds_{0};
  std::atomic<uint64_t> launches_{0};
  Call first_ = {};
  std::atomic<bool> isInStreams_{false};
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
  recordKernel(call.kernel, call.config.blockSize(), call.config.sharedBytes, result);
  if (environmentCount("MONTECARLO_ENERGY") == 1) recordEnergy(launch, result);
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

thread_local bool isTiming = false;  // the timer's own launches come this way too

// In the second start. It times the first two launches and the last, and there ends the program.
// One that cannot be repeated runs on to its end.
void timeIfAsked(const Call* call) {
  static const char* const path = std::getenv("MONTECARLO_TIMED");
  static std::atomic<uint64_t> seenSoFar(0);
  static Result slowest;
  if (path == nullptr || isTiming) return;
  const uint64_t launches = call == nullptr ? 0 : environmentCount("MONTECARLO_REPEATABLE");
  const uint64_t seen = ++seenSoFar;
  const bool isTimed = seen == 1 || (seen == 2 && launches > 0) || seen == launches;
  if (!isTimed) return;
  isTiming = true;
  cudaDeviceSynchronize();  // what it has sent must not run on into another cell's turn
  takeTurn();
  const int status = statusOf("its kernel failed when repeated", [&]() -> int {
    const Result result = launches > 0 ? timeRepeats(*call) : monitorOnly();
    if (result.timing.seconds >= slowest.timing.seconds) slowest = result;
    if (!(std::ofstream(path) << csvOf({rowOf(slowest)}) << std::flush))
      fail("cannot write a file");
    return 0;
  });
  if (status != 0 || seen == launches) _exit(status);
  isTiming = false;
}

// A launch that is captured into a graph does not run yet.
bool isCaptured(cudaStream_t stream) {
  cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
  if (stream != nullptr) cudaStreamIsCapturing(stream, &capture);
  return capture != cudaStreamCaptureStatusNone;
}

// Never destroyed, for a program may launch from a destructor of its own.
KernelProfile& profile() {
  static auto* const kept = new KernelProfile();
  return *kept;
}

const char* profilePath() { return std::getenv("MONTECARLO_KERNELS"); }

void writeProfile() {
  if (profilePath() == nullptr) return;
  profile().finish();
  std::ofstream(profilePath()) << profile().csv();
}

// For launches from the program's destructors.
const int kWrittenLast = std::atexit(writeProfile);

std::atomic<bool> mayBeBusy(false);  // asking an idle device would start it up

// While CUDA is still up: before the program ends, or resets the device.
void finishLaunches() {
  launchLog().noteFailure("a CUDA call", cudaPeekAtLastError());
  if (mayBeBusy.exchange(false)) launchLog().noteFailure("its kernel", cudaDeviceSynchronize());
  profile().finish();
}

cudaError_t profileIfAsked(const void* kernel, const LaunchConfig& config,
                           const std::function<cudaError_t()>& launch) {
  static const bool isAsked = profilePath() != nullptr;
  if (isTiming) return launch();
  mayBeBusy = true;
  launchLog().noteFailure("a CUDA call", cudaPeekAtLastError());
  const cudaError_t status =
      isAsked && !isCaptured(config.stream) ? profile().time(kernel, config, launch) : launch();
  launchLog().noteFailure("its launch", status);
  return status;
}

cudaError_t intercept(const Call& call) {
  if (!isCaptured(call.config.stream)) timeIfAsked(&call);
  launchLog().see(call);
  return profileIfAsked(call.kernel, call.config, [&] { return call.send(call.config.stream); });
}

// These cannot be repeated.
cudaError_t interceptOtherKind(const void* kernel, const LaunchConfig& config,
                               const std::function<cudaError_t()>& launch) {
  if (!isCaptured(config.stream)) timeIfAsked(nullptr);
  launchLog().seeOtherKind();
  return profileIfAsked(kernel, config, launch);
}

// With --default-stream per-thread a program calls NAME_ptsz, where stream 0 is the thread's own.
LaunchConfig withDefault(cudaStream_t stream, LaunchConfig config) {
  if (config.stream == nullptr) config.stream = stream;
  return config;
}

}  // namespace
}  // namespace mc

// scripts/library.mk lists the same names. They are weak, since a toolkit has only some of them.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
// readability-identifier-naming)
#define WRAP(Type, name, ...)                                       \
  extern "C" __attribute__((weak)) Type __real_##name(__VA_ARGS__); \
  extern "C" Type __wrap_##name(__VA_ARGS__)

#define WRAP_KERNEL(name, byDefault)                                                      \
  WRAP(cudaError_t, name, const void* kernel, dim3 grid, dim3 block, void** arguments,    \
       size_t sharedBytes, cudaStream_t stream) {                                         \
    return mc::intercept({__real_##name, kernel,                                          \
                          mc::withDefault(byDefault, {grid, block, sharedBytes, stream}), \
                          arguments});                                                    \
  }

#define WRAP_WITH_ATTRIBUTES(name, byDefault)                                                     \
  WRAP(cudaError_t, name, const mc::LaunchConfig* config, const void* kernel, void** arguments) { \
    return mc::interceptOtherKind(kernel, mc::withDefault(byDefault, *config),                    \
                                  [&] { return __real_##name(config, kernel, arguments); });      \
  }

#define WRAP_GRAPH(name, byDefault)                                                        \
  WRAP(cudaError_t, name, void* graph, cudaStream_t stream) {                              \
    return mc::interceptOtherKind(nullptr,                                                 \
                                  mc::withDefault(byDefault, {dim3(), dim3(), 0, stream}), \
                                  [&] { return __real_##name(graph, stream); });           \
  }

#define FOR_BOTH_DEFAULTS(WRAPPER, name) \
  WRAPPER(name, nullptr) WRAPPER(name##_ptsz, cudaStreamPerThread)

FOR_BOTH_DEFAULTS(WRAP_KERNEL, cudaLaunchKernel)
FOR_BOTH_DEFAULTS(WRAP_KERNEL, __cudaLaunchKernel)
FOR_BOTH_DEFAULTS(WRAP_KERNEL, cudaLaunchCooperativeKernel)
FOR_BOTH_DEFAULTS(WRAP_WITH_ATTRIBUTES, cudaLaunchKernelExC)
FOR_BOTH_DEFAULTS(WRAP_GRAPH, cudaGraphLaunch)

// nvcc has this called for every kernel before main().
WRAP(void, __cudaRegisterFunction, void** module, const char* kernel, char* symbol,
     const char* name, int threadLimit, uint3* thread, uint3* block, dim3* blockSize,
     dim3* gridSize, int* lanes) {
  mc::profile().name(kernel, name);
  __real___cudaRegisterFunction(module, kernel, symbol, name, threadLimit, thread, block, blockSize,
                                gridSize, lanes);
}

// From CUDA 13, `<<<...>>>` launches by a handle.
WRAP(cudaError_t, __cudaGetKernel, void** handle, const void* kernel) {
  const cudaError_t status = __real___cudaGetKernel(handle, kernel);
  if (status == cudaSuccess) mc::profile().alias(*handle, kernel);
  return status;
}

WRAP(cudaError_t, cudaMemcpy, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return mc::launchLog().seeCopy(to, bytes, kind,
                                 [&] { return __real_cudaMemcpy(to, from, bytes, kind); });
}

WRAP(cudaError_t, cudaMemcpyAsync, void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
     cudaStream_t stream) {
  mc::launchLog().seeStream(stream);
  return __real_cudaMemcpyAsync(to, from, bytes, kind, stream);
}

WRAP(cudaError_t, cudaDeviceReset, void) {
  mc::finishLaunches();
  return __real_cudaDeviceReset();
}

WRAP(int, main, int argc, char** argv, char** environment) {
  const int status = __real_main(argc, argv, environment);
  mc::finishLaunches();
  return status;
}

WRAP(void, exit, int status) {
  mc::finishLaunches();
  __real_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
// readability-identifier-naming)
