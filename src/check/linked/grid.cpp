#include "grid.h"

#include <ucontext.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "../record.h"

// NOLINTBEGIN(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)
dim3 threadIdx, blockIdx, blockDim, gridDim;

// source.cpp puts each __shared__ variable in this section, whose ends the linker names, and gives
// each `extern __shared__` array this address.
extern "C" {
extern __attribute__((weak)) char __start_standin_shared[], __stop_standin_shared[];
alignas(16) char standinDynamicShared[standin::kMostSharedBytes];
}
// NOLINTEND(bugprone-reserved-identifier, cert-*, bugprone-throwing-static-initialization)

namespace standin {
namespace {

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

}  // namespace

void wroteAtomically(const void* address, size_t bytes) {
  for (RaceWatch& watch : scheduler().watches) watch.accept(address, bytes);
}

void runGrid(const Thread& thread, const std::vector<Memory>& arrays, size_t sharedBytes) {
  // Watching is slow. Counters are small, and a race among them shows in the first few blocks.
  constexpr size_t kMostWatchedBytes = size_t{32} << 10;
  constexpr std::uint64_t kBlocksWatched = 32;

  Scheduler& all = scheduler();
  all.thread = &thread;
  all.hasRace = false;
  const size_t staticBytes = __stop_standin_shared - __start_standin_shared;  // NOLINT
  all.watches = {{{__start_standin_shared, staticBytes}, true},
                 {{standinDynamicShared, sharedBytes}, true}};
  for (const Memory& array : arrays) {
    if (array.bytes <= kMostWatchedBytes) all.watches.emplace_back(array, false);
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

}  // namespace standin

int __syncthreads_count(int predicate) {  // NOLINT: NVIDIA's name
  standin::Scheduler& all = standin::scheduler();
  all.votes += predicate != 0 ? 1 : 0;
  standin::switchStacks(all.running->place, all.place);
  return all.votesAtLastBarrier;
}
