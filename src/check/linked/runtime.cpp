// The stand-in's runtime. It runs a kernel's threads on the CPU, one at a time, which would hide
// much that goes wrong on a GPU. So it holds each access to memory against CUDA's rules.
#include <ucontext.h>

#include <memory>
#include <set>

#include "../stand-in/cuda_runtime.h"
#include "probe.h"

constexpr size_t kMostSharedBytes = size_t{48} << 10;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)
standin::Indices standin::indices;

// source.cpp puts each __device__ and __managed__ variable in a section, whose ends the
// linker names, and gives each `extern __shared__` array one address.
extern "C" {
extern __attribute__((weak)) char __start_standin_device[], __stop_standin_device[];
extern __attribute__((weak)) char __start_standin_managed[], __stop_standin_managed[];
extern char __executable_start[], __data_start[];  // constants lie between them
alignas(16) char standinDynamicShared[kMostSharedBytes];
}
// NOLINTEND(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)

namespace mc {
namespace probe {
namespace {

using standin::indices;
using standin::Thread;

// NOLINTNEXTLINE(clang-analyzer-security.PointerSub): the linker's names for the ends of a section
Span between(char* start, const char* end) { return {start, static_cast<size_t>(end - start)}; }

template <typename Object>
Span spanOf(Object& object) {
  return {reinterpret_cast<char*>(&object), sizeof object};
}

// The running kernel's shared memory. First comes what its launch asked for, then what is declared
// outside of any function, and then each variable that its threads have met.
std::vector<Span>& shared() {
  static auto* const spans = new std::vector<Span>{{standinDynamicShared, 0}};
  return *spans;
}

bool isShared(const void* address, size_t bytes = 1) {
  return anyOf(shared(), [&](Span span) { return span.holds(address, bytes); });
}

void spoil(Span span) {
  std::fill_n(span.start, span.bytes, mode() == record::Mode::Plain ? 0 : record::kMarker);
}

void requireRoomForShared() {
  size_t bytes = 0;
  for (const Span span : shared()) bytes += span.bytes;
  if (bytes > kMostSharedBytes)
    mistake(nullptr,
            format("a launch asks for %zu bytes of shared memory, and a block may have %zu", bytes,
                   kMostSharedBytes));
}

cudaError_t lastError = cudaSuccess;

cudaError_t refuse(cudaError_t error = cudaErrorInvalidValue) { return lastError = error; }

cudaError_t allocate(void** memory, size_t bytes) {
  *memory = std::malloc(bytes);
  return *memory == nullptr ? refuse(cudaErrorMemoryAllocation) : cudaSuccess;
}

// ---- Threads ------------------------------------------------------------------------------------

// Where a stack was left. The compiler's own jumps make no system call, as swapcontext does, and
// AddressSanitizer does not take them for a function that never returns.
using Place = void* [5];

__attribute__((noinline)) void jumpTo(Place& place) { __builtin_longjmp(place, 1); }

__attribute__((noinline)) void switchStacks(Place& from, Place& to) {
  if (__builtin_setjmp(from) == 0) jumpTo(to);
}

// A thread has its own stack, so that it can wait at a barrier.
struct Fiber {
  Place place;
  bool hasStarted;
  bool isDone;
  char stack[256 << 10];
};

struct Scheduler {
  const Thread* thread;
  std::vector<std::unique_ptr<Fiber>> fibers;
  Turn turn;
  Place place;
  Fiber* running;  // null on the host
  int votes;       // at the barrier that threads are reaching
  int votesAtLastBarrier;
};

Scheduler& scheduler() {
  static Scheduler one;
  return one;
}

void runThreads() {
  for (Scheduler& all = scheduler();; switchStacks(all.running->place, all.place)) {
    all.thread->run(all.thread->closure);
    all.running->isDone = true;
  }
}

__attribute__((noinline)) void enter(Fiber& fiber) {
  static ucontext_t context;
  fiber.hasStarted = true;
  getcontext(&context);
  context.uc_stack.ss_sp = fiber.stack;
  context.uc_stack.ss_size = sizeof fiber.stack;
  makecontext(&context, runThreads, 0);
  setcontext(&context);
}

__attribute__((noinline)) void resume(Fiber& fiber) {
  scheduler().running = &fiber;
  if (__builtin_setjmp(scheduler().place) != 0) return;
  if (!fiber.hasStarted) enter(fiber);
  jumpTo(fiber.place);
}

dim3 indexOf(std::uint64_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

void runBlock(unsigned threads) {
  Scheduler& all = scheduler();
  for (const Span span : shared()) spoil(span);
  for (unsigned at = 0; at < threads; ++at) all.fibers[at]->isDone = false;
  for (unsigned unfinished = threads; unfinished > 0; ++all.turn.barriers) {
    all.votesAtLastBarrier = all.votes;
    all.votes = 0;
    for (unsigned at = 0; at < threads; ++at) {
      if (all.fibers[at]->isDone) continue;
      all.turn.thread = at;
      indices.thread = indexOf(at, indices.blockSize);
      resume(*all.fibers[at]);
      if (all.fibers[at]->isDone) --unfinished;
    }
  }
}

void runGrid(const Thread& thread, dim3 grid, dim3 block) {
  Scheduler& all = scheduler();
  all.thread = &thread;
  const unsigned threads = block.x * block.y * block.z;
  while (all.fibers.size() < threads) {
    all.fibers.emplace_back(new Fiber);
    all.fibers.back()->hasStarted = false;
  }
  isWatching = ++all.turn.work <= kMostWorkWatched && isWatching;
  for (all.turn.group = 0; all.turn.group < std::uint64_t{grid.x} * grid.y * grid.z;
       ++all.turn.group) {
    indices = {{}, indexOf(all.turn.group, grid), block, grid};
    runBlock(threads);
  }
  all.running = nullptr;
}

// ---- CUDA's rules for memory --------------------------------------------------------------------

bool isDeviceVariable(const void* address) {
  return between(__start_standin_device, __stop_standin_device).holds(address);
}

// The host has a copy of each __device__ variable, which it may read until the two differ.
std::set<const void*>& changedVariables() {
  static auto* const all = new std::set<const void*>;
  return *all;
}

void onHost(const Access& access) {
  const Allocation* allocation = allocationAt(access.address);
  if (allocation != nullptr && allocation->home == Home::Device)
    mistake(access.code,
            "the host reads or writes through a device pointer, where it needs cudaMemcpy");
  if (isDeviceVariable(access.address) &&
      (access.use != Use::Read || changedVariables().count(access.address) > 0)) {
    mistake(access.code,
            "the host uses a __device__ variable, where it needs cudaMemcpyFromSymbol or "
            "cudaMemcpyToSymbol");
  }
  if (isPending(access.address)) {
    mistake(access.code,
            "the host uses a result while the GPU may still be writing it: call "
            "cudaDeviceSynchronize first");
  }
}

bool isThreadsOwn(const void* address) {
  const Scheduler& all = scheduler();
  return spanOf(all.running->stack).holds(address) || spanOf(indices).holds(address) ||
         between(__executable_start, __data_start).holds(address) ||
         Span{static_cast<char*>(all.thread->closure), all.thread->bytes}.holds(address);
}

void inKernel(const Access& access) {
  const void* address = access.address;
  if (isThreadsOwn(address)) return;
  Turn turn = scheduler().turn;
  const Allocation* allocation = allocationAt(address, access.bytes);
  const bool isOfBlock = isShared(address, access.bytes);
  const bool isSeenByHost =
      allocation != nullptr
          ? allocation->home != Home::Device
          : between(__start_standin_managed, __stop_standin_managed).holds(address);
  if (allocation == nullptr && !isOfBlock && !isSeenByHost && !isDeviceVariable(address)) {
    mistake(access.code,
            "the kernel reads or writes outside of device memory: past the end of an array, or "
            "through a pointer that cudaMalloc did not give");
  }
  if (access.use != Use::Read && isSeenByHost)
    markPending({static_cast<char*>(const_cast<void*>(address)), access.bytes});
  if (access.use != Use::Read && isDeviceVariable(address)) changedVariables().insert(address);
  if (isOfBlock) turn.group = 0;  // each block has its own, and no two blocks count barriers alike
  if (!isRace(access, turn)) return;
  mistake(
      access.code,
      format(
          "a race: one thread uses what another writes, with nothing to say which goes first. %s",
          isOfBlock ? "Put __syncthreads() between them, or use atomicAdd"
                    : "Use atomicAdd, or give each thread its own element"));
}

__attribute__((constructor(101))) void startWatching() {
  isWatching = mode() == record::Mode::Watched;
}

}  // namespace

void onAccess(const Access& access) {
  scheduler().running == nullptr ? onHost(access) : inKernel(access);
}

}  // namespace probe
}  // namespace mc

// NOLINTBEGIN: the names are NVIDIA's and the compiler's
using namespace mc::probe;

void standin::copyAtomically(const void* address, void* to, const void* from, size_t bytes) {
  if (isWatching) onAccess({address, bytes, Use::Atomic, nullptr});
  memcpy(to, from, bytes);
}

void standin::requireBounds(unsigned mostThreads, unsigned /*leastBlocks*/) {
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  if (threads > mostThreads)
    mistake(nullptr, mc::format("it launches blocks of %u threads, and __launch_bounds__ allows %u",
                                threads, mostThreads));
}

bool standin::share(const volatile void* variable, size_t bytes) {
  char* start = static_cast<char*>(const_cast<void*>(variable));
  if (isShared(start)) return true;
  shared().push_back({start, bytes});
  spoil(shared().back());
  if (scheduler().running != nullptr) requireRoomForShared();
  return true;
}

// Where there is no nvcc, -finstrument-functions has each function that lacks __device__ call this.
extern "C" void __cyg_profile_func_exit(void*, void*) {}
extern "C" void __cyg_profile_func_enter(void* function, void*) {
  static std::set<const void*> seen;
  if (isWatching && scheduler().running != nullptr && seen.insert(function).second)
    noteCode(mc::record::kHostCalls, static_cast<char*>(function) + 1, "");
}

int __syncthreads_count(int predicate) {
  Scheduler& all = scheduler();
  all.votes += predicate != 0 ? 1 : 0;
  switchStacks(all.running->place, all.place);
  return all.votesAtLastBarrier;
}

cudaError_t cudaMalloc(void** memory, size_t bytes) { return allocate(memory, bytes); }
cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned) {
  return allocate(memory, bytes);
}
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned) { return allocate(memory, bytes); }

cudaError_t cudaFree(void* memory) {
  if (memory != nullptr && allocationAt(memory) == nullptr) return refuse();
  std::free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemset(void* memory, int byte, size_t bytes) {
  if (allocationAt(memory, bytes) == nullptr) return refuse();
  memset(memory, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (bytes > 0 && ((toDevice && !allocationAt(to)) || (fromDevice && !allocationAt(from))))
    return refuse();
  memmove(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t) {
  return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void**, size_t sharedBytes,
                             cudaStream_t) {
  const size_t outsideOfFunctions = shared().size();
  shared()[0].bytes = sharedBytes;
  requireRoomForShared();
  runGrid(*static_cast<const Thread*>(kernel), grid, block);
  shared().resize(outsideOfFunctions);
  return cudaSuccess;
}

// Each call has finished when it returns. cuda.cpp keeps track of what a GPU would still be doing.
cudaError_t cudaLaunchHostFunc(cudaStream_t, void (*function)(void*), void* argument) {
  function(argument);
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t) {
  return event ? cudaSuccess : refuse();
}
cudaError_t cudaEventElapsedTime(float*, cudaEvent_t, cudaEvent_t) { return refuse(); }
cudaError_t cudaPeekAtLastError() { return lastError; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = lastError;
  lastError = cudaSuccess;
  return error;
}

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaSuccess) return "no error";
  return error == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}
// NOLINTEND
