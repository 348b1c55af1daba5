// Watches a CUDA program's allocations, copies, launches and waits. The same object serves the real
// runtime and the stand-in.
#include <unistd.h>

#include "../stand-in/cuda_runtime.h"
#include "probe.h"

namespace mc {
namespace probe {
namespace {

struct Event {
  double time;
  double workEnds;  // of all that was queued before it
};

struct Device {
  std::map<const void*, Allocation> allocations;  // by their ends
  std::vector<std::pair<Span, double>> pending;   // with the time at which each is ready
  std::map<cudaStream_t, double> busyUntil;
  std::map<cudaEvent_t, Event> events;
};

Device& device() {
  static auto* const one = new Device;
  return *one;
}

bool isAt(Home home, const void* address) {
  const Allocation* allocation = allocationAt(address);
  return allocation != nullptr && allocation->home == home;
}

cudaError_t allocated(cudaError_t status, void* const* memory, size_t bytes, Home home) {
  if (status != cudaSuccess || bytes == 0) return status;
  const Span span = {static_cast<char*>(*memory), bytes};
  device().allocations[span.end()] = {span, home};
  if (home == Home::Pinned) return status;
  tables().add(span, /*needsCopies=*/home == Home::Device);
  cudaMemset(span.start, mode() == record::Mode::Plain ? 0 : record::kMarker, bytes);
  return cudaDeviceSynchronize();
}

// The other streams take turns with the default one.
void waitFor(cudaStream_t stream) {
  knownClock().waitUntil(stream == nullptr
                             ? knownClock().busyUntil
                             : std::max(device().busyUntil[stream], device().busyUntil[nullptr]));
}

void freed(const void* memory) {
  waitFor(nullptr);
  tables().drop(memory);
  if (const Allocation* allocation = allocationAt(memory))
    device().allocations.erase(allocation->span.end());
}

void copying(const void* code, void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  tables().copied(to, from, bytes);
  if (kind == cudaMemcpyDeviceToHost && isAt(Home::Device, to) && allocationAt(from) == nullptr) {
    mistake(code,
            "a copy goes the wrong way: it says cudaMemcpyDeviceToHost, but its first argument, "
            "the destination, is on the device");
  }
  if (kind == cudaMemcpyHostToDevice && isAt(Home::Device, from) && allocationAt(to) == nullptr) {
    mistake(code,
            "a copy goes the wrong way: it says cudaMemcpyHostToDevice, but its first argument, "
            "the destination, is on the host");
  }
  for (const void* end : {from, static_cast<const void*>(to)}) {
    if (allocationAt(end) == nullptr || allocationAt(end, bytes) != nullptr) continue;
    mistake(code, format("a copy of %zu bytes runs past the end of an array of %zu bytes", bytes,
                         allocationAt(end)->span.bytes));
  }
}

// Every card from compute 3.0 on has these limits.
void requireShape(dim3 grid, dim3 block) {
  const std::uint64_t threads = std::uint64_t{block.x} * block.y * block.z;
  const std::uint64_t blocks = std::uint64_t{grid.x} * grid.y * grid.z;
  if (threads == 0 || threads > 1024 || blocks == 0) {
    mistake(nullptr, format("it launches %" PRIu64 " blocks of %" PRIu64
                            " threads, and a launch needs at least one block, of 1 to 1024 threads",
                            blocks, threads));
  }
  if (block.z > 64 || grid.x > INT32_MAX || std::max(grid.y, grid.z) > UINT16_MAX) {
    mistake(nullptr, format("it launches a grid of %u x %u x %u blocks, each %u threads deep. The "
                            "limits are 2147483647 x 65535 x 65535, and 64",
                            grid.x, grid.y, grid.z, block.z));
  }
}

// A plain run leaves the waiting to the program, and holds its first launches back, so that a GPU
// shows a wait that is missing.
cudaError_t launch(const std::function<cudaError_t()>& send, dim3 grid, dim3 block,
                   cudaStream_t stream) {
  requireShape(grid, block);
  note(record::kWork, std::to_string(block.x * block.y * block.z));
  tables().beforeWork();
  device().busyUntil[stream] = knownClock().queueWork();
  static std::uint32_t launches = 0;
  const auto sleep = [](void* /*nothing*/) { usleep(50000); };
  if (mode() == record::Mode::Plain && ++launches <= kMostWorkWatched)
    cudaLaunchHostFunc(stream, sleep, nullptr);
  const cudaError_t status = send();
  const bool waits = status == cudaSuccess && mode() != record::Mode::Plain;
  const cudaError_t ended = waits ? cudaDeviceSynchronize() : status;
  if (ended != cudaSuccess)
    note(record::kFailures, format("its kernel failed: %s", cudaGetErrorString(ended)));
  tables().afterWork();
  return status;
}

}  // namespace

void copyBytes(void* to, const void* from, size_t bytes) {
  cudaDeviceSynchronize();  // a copy may be on its way in another stream
  cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
  cudaDeviceSynchronize();
}

const Allocation* allocationAt(const void* address, size_t bytes) {
  const auto found = device().allocations.upper_bound(address);
  const bool holds =
      found != device().allocations.end() && found->second.span.holds(address, bytes);
  return holds ? &found->second : nullptr;
}

void markPending(Span span) {
  auto& pending = device().pending;
  for (auto& entry : pending) {
    Span& known = entry.first;
    const bool isSame = entry.second == knownClock().busyUntil &&
                        allocationAt(known.start) == allocationAt(span.start);
    if (!isSame) continue;
    known = known.joined(span);
    return;
  }
  pending.emplace_back(span, knownClock().busyUntil);
}

bool isPending(const void* address) {
  return anyOf(device().pending, [&](const std::pair<Span, double>& entry) {
    return entry.second > knownClock().now && entry.first.holds(address);
  });
}

}  // namespace probe
}  // namespace mc

// NOLINTBEGIN: the names are NVIDIA's
using namespace mc::probe;

#define CALLER __builtin_return_address(0)

// Weak, since a toolkit has only some of these names.
#define WRAP_LAUNCH(name)                                                                \
  __attribute__((weak)) decltype(cudaLaunchKernel) real_##name asm(#name);               \
  cudaError_t __wrap_##name(const void* kernel, dim3 grid, dim3 block, void** arguments, \
                            size_t sharedBytes, cudaStream_t stream) {                   \
    const auto send = [&] {                                                              \
      return real_##name(kernel, grid, block, arguments, sharedBytes, stream);           \
    };                                                                                   \
    return launch(send, grid, block, stream);                                            \
  }

// For a call whose arguments are words, the first of them `a`.
#define BEFORE(name, step)                                                                     \
  __attribute__((weak)) cudaError_t real_##name(void*, void*, void*, void*, void*) asm(#name); \
  cudaError_t __wrap_##name(void* a, void* b, void* c, void* d, void* e) {                     \
    step;                                                                                      \
    return real_##name(a, b, c, d, e);                                                         \
  }

extern "C" {
WRAP_LAUNCH(cudaLaunchKernel)
WRAP_LAUNCH(cudaLaunchKernel_ptsz)
WRAP_LAUNCH(__cudaLaunchKernel)
WRAP_LAUNCH(__cudaLaunchKernel_ptsz)

BEFORE(cudaFreeHost, freed(a))
BEFORE(cudaDeviceSynchronize, waitFor(nullptr))
BEFORE(cudaThreadSynchronize, waitFor(nullptr))
BEFORE(cudaMemcpyFromSymbol, waitFor(nullptr))
BEFORE(cudaStreamSynchronize, waitFor(cudaStream_t(a)))
BEFORE(cudaStreamQuery, waitFor(cudaStream_t(a)))
BEFORE(cudaEventSynchronize, knownClock().waitUntil(device().events[cudaEvent_t(a)].time))
BEFORE(cudaEventQuery, knownClock().waitUntil(device().events[cudaEvent_t(a)].time))

cudaError_t __wrap_cudaMalloc(void** memory, size_t bytes) {
  return allocated(cudaMalloc(memory, bytes), memory, bytes, Home::Device);
}

cudaError_t __wrap_cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  return allocated(cudaMallocManaged(memory, bytes, flags), memory, bytes, Home::Managed);
}

cudaError_t __wrap_cudaHostAlloc(void** memory, size_t bytes, unsigned flags) {
  return allocated(cudaHostAlloc(memory, bytes, flags), memory, bytes, Home::Pinned);
}

cudaError_t __wrap_cudaMallocHost(void** memory, size_t bytes) {
  return __wrap_cudaHostAlloc(memory, bytes, 0);
}

cudaError_t __wrap_cudaFree(void* memory) {
  const cudaError_t status = cudaFree(memory);
  if (status == cudaSuccess) freed(memory);
  return status;
}

cudaError_t __wrap_cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  copying(CALLER, to, from, bytes, kind);
  waitFor(nullptr);
  return cudaMemcpy(to, from, bytes, kind);
}

// One to ordinary memory has ended when it returns.
cudaError_t __wrap_cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream) {
  copying(CALLER, to, from, bytes, kind);
  device().busyUntil[stream] = knownClock().queueNothing();
  if (allocationAt(to) == nullptr) waitFor(stream);
  if (isAt(Home::Pinned, to)) markPending({static_cast<char*>(to), bytes});
  const cudaError_t status = cudaMemcpyAsync(to, from, bytes, kind, stream);
  if (mode() != mc::record::Mode::Plain) cudaDeviceSynchronize();  // as after a launch
  return status;
}

cudaError_t __wrap_cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const double workEnds = knownClock().busyUntil;
  knownClock().look();
  device().busyUntil[stream] = knownClock().queueNothing();
  device().events[event] = {knownClock().busyUntil, workEnds};
  return cudaEventRecord(event, stream);
}

cudaError_t __wrap_cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  const Event first = device().events[start];
  const Event last = device().events[stop];
  if (first.time == 0 || last.time == 0) return cudaEventElapsedTime(milliseconds, start, stop);
  if (last.workEnds > knownClock().now + mc::record::kLookSeconds) {
    mistake(CALLER,
            "it reads its timer before the kernel has ended, so its rate is wrong: call "
            "cudaEventSynchronize first");
  }
  *milliseconds = static_cast<float>(1e3 * (last.time - first.time));
  return cudaSuccess;
}
}
// NOLINTEND
