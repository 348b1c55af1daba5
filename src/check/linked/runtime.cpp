// The stand-in's runtime. It runs a kernel's threads on the CPU, one at a time. Device memory is
// pages that are closed to the host, and it ends where its pages do. So a stray access is a fault,
// with or without AddressSanitizer.
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <memory>

#include "../../util/containers.h"
#include "../../util/failure.h"
#include "../../util/stopwatch.h"
#include "../record.h"
#include "../stand-in/cuda_runtime.h"

constexpr size_t kMostSharedBytes = size_t{48} << 10;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)
dim3 threadIdx, blockIdx, blockDim, gridDim;

// source.cpp puts each __shared__ variable in this section, whose ends the linker names, and gives
// each `extern __shared__` array this address.
extern "C" {
extern __attribute__((weak)) char __start_standin_shared[], __stop_standin_shared[];
alignas(16) char standinDynamicShared[kMostSharedBytes];
}
// NOLINTEND(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)

struct CUevent_st {  // NOLINT(readability-identifier-naming)
  double seconds;
};

namespace standin {
namespace {

constexpr size_t kGuardBytes = size_t{64} << 20;  // of addresses, with no memory behind them

struct Memory {
  char* start;
  size_t bytes;
};

struct Allocation {
  Memory pages;
  Memory array;
  bool isOpenToHost;

  bool holds(const volatile void* address, size_t bytes) const {
    const char* first = static_cast<const char*>(const_cast<const void*>(address));
    return first >= array.start && first + bytes <= array.start + array.bytes;
  }
};

// Never destroyed, for the program's own destructors may still free memory.
std::vector<Allocation>& allocations() {
  static auto* const all = new std::vector<Allocation>;
  return *all;
}

bool isAllocated(const volatile void* address, size_t bytes) {
  return mc::anyOf(allocations(),
                   [&](const Allocation& each) { return each.holds(address, bytes); });
}

// For as long as it lives, device memory can be read and written.
class OnDevice : mc::Uncopyable {
 public:
  OnDevice() { protect(PROT_READ | PROT_WRITE); }
  ~OnDevice() { protect(PROT_NONE); }

 private:
  static void protect(int access) {
    for (const Allocation& each : allocations()) {
      if (!each.isOpenToHost) mprotect(each.pages.start, each.pages.bytes, access);
    }
  }
};

cudaError_t lastError = cudaSuccess;

cudaError_t refuse(cudaError_t error = cudaErrorInvalidValue) { return lastError = error; }

cudaError_t allocate(void** memory, size_t bytes, bool isOpenToHost) {
  const size_t page = sysconf(_SC_PAGESIZE);
  const size_t whole = (bytes + page - 1) / page * page;
  void* mapped = mmap(nullptr, page + whole + kGuardBytes, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return refuse(cudaErrorMemoryAllocation);
  char* pages = static_cast<char*>(mapped) + page;
  if (isOpenToHost) mprotect(pages, whole, PROT_READ | PROT_WRITE);
  allocations().push_back({{pages, whole}, {pages + whole - bytes, bytes}, isOpenToHost});
  *memory = allocations().back().array.start;
  return cudaSuccess;
}

// A thread's run from one barrier to the next.
struct Turn {
  std::uint64_t block;  // from 1
  std::uint64_t round;
};

// Taking turns would hide a race, such as `*hits += 1`. So where two threads change a word with no
// barrier between them, the second change is lost, as it may be on a GPU.
class RaceWatch {
 public:
  RaceWatch(Memory memory, bool isPerBlock)
      : words_(reinterpret_cast<std::uint32_t*>(memory.start)),
        known_(memory.bytes / sizeof *words_),
        changedIn_(known_.size(), Turn{0, 0}),
        isPerBlock_(isPerBlock) {
    std::copy_n(words_, known_.size(), known_.begin());
  }

  void accept(const void* address, size_t bytes) {
    const auto* word = static_cast<const std::uint32_t*>(address);
    const size_t count = bytes / sizeof *word;
    if (word < words_ || word + count > words_ + known_.size()) return;
    memcpy(&known_[word - words_], word, bytes);
  }

  // Whether a change was lost.
  bool endTurn(Turn turn) {
    if (known_.empty() || memcmp(words_, known_.data(), known_.size() * sizeof *words_) == 0)
      return false;
    bool hasLost = false;
    for (size_t at = 0; at < known_.size(); ++at) {
      if (words_[at] == known_[at]) continue;
      const Turn last = changedIn_[at];
      if (last.block == turn.block ? last.round == turn.round : last.block != 0 && !isPerBlock_) {
        words_[at] = known_[at];
        hasLost = true;
      }
      known_[at] = words_[at];
      changedIn_[at] = turn;
    }
    return hasLost;
  }

 private:
  std::uint32_t* words_;
  std::vector<std::uint32_t> known_;
  std::vector<Turn> changedIn_;
  bool isPerBlock_;
};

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
  std::vector<RaceWatch> watches;
  Place place;
  Fiber* running;
  int votes;  // at the barrier that threads are reaching
  int votesAtLastBarrier;
  bool hasRace;
};

Scheduler& scheduler() {
  static Scheduler one;
  return one;
}

void runThreads() {
  for (Scheduler& all = scheduler();; switchStacks(all.running->place, all.place)) {
    (*all.thread)();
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

void runBlock(std::uint64_t number, unsigned threads) {
  Scheduler& all = scheduler();
  for (unsigned at = 0; at < threads; ++at) all.fibers[at]->isDone = false;
  Turn turn = {number + 1, 0};
  for (unsigned unfinished = threads; unfinished > 0; ++turn.round) {
    all.votesAtLastBarrier = all.votes;
    all.votes = 0;
    for (unsigned at = 0; at < threads; ++at) {
      if (all.fibers[at]->isDone) continue;
      threadIdx = indexOf(at, blockDim);
      resume(*all.fibers[at]);
      if (all.fibers[at]->isDone) --unfinished;
      for (RaceWatch& watch : all.watches) all.hasRace = watch.endTurn(turn) || all.hasRace;
    }
  }
}

void runGrid(const Thread& thread, size_t sharedBytes) {
  // Watching is slow. Counters are small, and a race among them shows in the first few blocks.
  constexpr size_t kMostWatchedBytes = size_t{32} << 10;
  constexpr std::uint64_t kBlocksWatched = 32;

  Scheduler& all = scheduler();
  all.thread = &thread;
  all.hasRace = false;
  const size_t staticBytes = __stop_standin_shared - __start_standin_shared;  // NOLINT
  all.watches = {{{__start_standin_shared, staticBytes}, true},
                 {{standinDynamicShared, sharedBytes}, true}};
  for (const Allocation& each : allocations()) {
    if (each.array.bytes <= kMostWatchedBytes) all.watches.emplace_back(each.array, false);
  }
  const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  while (all.fibers.size() < threads) {
    all.fibers.emplace_back(new Fiber);
    all.fibers.back()->hasStarted = false;
  }
  for (std::uint64_t block = 0; block < std::uint64_t{gridDim.x} * gridDim.y * gridDim.z; ++block) {
    if (block == kBlocksWatched && !all.hasRace) all.watches.clear();
    blockIdx = indexOf(block, gridDim);
    runBlock(block, threads);
  }
  if (all.hasRace) mc::record::note(mc::record::kRaces, "race");
}

}  // namespace

void wroteAtomically(const void* address, size_t bytes) {
  for (RaceWatch& watch : scheduler().watches) watch.accept(address, bytes);
}

void requireDevicePointer(const volatile void* pointer) {
  if (pointer == nullptr || isAllocated(pointer, 0)) return;
  mc::record::note(mc::record::kMistakes,
                   "the kernel is given a pointer that is not to device memory: pass what "
                   "cudaMalloc gave, not the host's array");
}

}  // namespace standin

int __syncthreads_count(int predicate) {  // NOLINT: NVIDIA's name
  standin::Scheduler& all = standin::scheduler();
  all.votes += predicate != 0 ? 1 : 0;
  standin::switchStacks(all.running->place, all.place);
  return all.votesAtLastBarrier;
}

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return standin::allocate(memory, bytes, false);
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned /*flags*/) {
  return standin::allocate(memory, bytes, true);
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  return standin::allocate(memory, bytes, true);
}

// Its addresses are not used again, so that a later access is a fault.
cudaError_t cudaFree(void* memory) {
  auto& all = standin::allocations();
  const auto found =
      mc::findIf(all, [&](const standin::Allocation& each) { return each.array.start == memory; });
  if (found == all.end()) return memory == nullptr ? cudaSuccess : standin::refuse();
  mprotect(found->pages.start, found->pages.bytes, PROT_NONE);
  madvise(found->pages.start, found->pages.bytes, MADV_DONTNEED);
  all.erase(found);
  return cudaSuccess;
}

cudaError_t cudaMemset(void* memory, int byte, size_t bytes) {
  if (!standin::isAllocated(memory, bytes)) return standin::refuse();
  const standin::OnDevice open;
  memset(memory, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (bytes == 0) return cudaSuccess;
  if ((toDevice && !standin::isAllocated(to, bytes)) ||
      (fromDevice && !standin::isAllocated(from, bytes))) {
    return standin::refuse();
  }
  const standin::OnDevice open;
  memmove(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** /*arguments*/,
                             size_t sharedBytes, cudaStream_t /*stream*/) {
  const unsigned threads = block.x * block.y * block.z;
  if (threads == 0 || threads > 1024 || grid.x == 0 || sharedBytes > kMostSharedBytes)
    return standin::refuse();
  gridDim = grid;
  blockDim = block;
  const standin::OnDevice open;
  standin::runGrid(*static_cast<const standin::Thread*>(kernel), sharedBytes);
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return standin::lastError; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = standin::lastError;
  standin::lastError = cudaSuccess;
  return error;
}

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaSuccess) return "no error";
  return error == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  static const cudaDeviceProp ours = {"the CPU",       7, 0, 8, 1024, warpSize, size_t{4} << 30,
                                      kMostSharedBytes};
  *properties = ours;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new CUevent_st();
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/) {
  static const mc::Stopwatch sinceFirst;
  if (event == nullptr) return standin::refuse();
  event->seconds = sinceFirst.seconds();
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  if (start == nullptr || stop == nullptr) return standin::refuse();
  *milliseconds = static_cast<float>(1e3 * (stop->seconds - start->seconds));
  return cudaSuccess;
}
