// Watches an OpenMP program: where its tables are, its parallel regions, and its races.
#include <malloc.h>
#include <omp.h>

#include "probe.h"

namespace mc {
namespace probe {
namespace {

bool isInRegion = false;
bool isOrderUnknown = false;  // as with tasks, so that no race can be proved
std::uint32_t regions = 0;
__thread Turn turn;
__thread int locksHeld;

// What one instruction has written at even steps. That finds a table wherever it is kept.
struct Stride {
  char* first;
  char* last;
  std::ptrdiff_t step;
  size_t width;
};

std::map<const void*, Stride>& strides() {
  static auto* const all = new std::map<const void*, Stride>;
  return *all;
}

void addAsTable(const Stride& stride) {
  constexpr std::ptrdiff_t kLargestStruct = 256;
  const size_t bytes = std::abs(stride.last - stride.first) + stride.width;
  if (std::abs(stride.step) <= kLargestStruct)
    tables().add({std::min(stride.first, stride.last), bytes}, /*needsCopies=*/false);
}

void followWrite(const Access& access) {
  char* address = static_cast<char*>(const_cast<void*>(access.address));
  Stride& stride = strides()[access.code];
  if (address - stride.last != stride.step) {
    addAsTable(stride);
    stride = {stride.last, address, address - stride.last, access.bytes};
  }
  stride.last = address;
}

// A vector that grows is moved with no such writes.
void* allocated(void* memory, size_t bytes) {
  if (!isInRegion && memory != nullptr) tables().add({static_cast<char*>(memory), bytes}, false);
  return memory;
}

void endStrides() {
  for (const auto& entry : strides()) addAsTable(entry.second);
  strides().clear();
}

// Another thread may be given its addresses, and that must not look like a race.
void forget(void* memory) {
  if (malloc_usable_size(memory) < kLeastTableBytes) return;
  isOrderUnknown = isOrderUnknown || isInRegion;
  if (!isInRegion) endStrides();
  tables().drop(memory);
}

void beginRegion(unsigned threads) {
  if (omp_get_level() > 0) return;
  endStrides();
  tables().drop(__builtin_frame_address(0));  // a table of a function that has returned
  tables().beforeWork();
  note(record::kWork, std::to_string(threads == 0 ? omp_get_max_threads() : threads));
  knownClock().waitUntil(knownClock().queueWork());
  ++regions;
  isInRegion = true;
}

void endRegion() {
  if (omp_get_level() > 0) return;
  isInRegion = false;
  tables().afterWork();
}

Turn& turnNow() {
  if (turn.work != regions)
    turn = {regions, 0, 0, static_cast<std::uint32_t>(omp_get_thread_num())};
  return turn;
}

__attribute__((constructor(101))) void startWatching() { isWatching = true; }

}  // namespace

void copyBytes(void* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }

void onAccess(const Access& access) {
  constexpr std::uint64_t kFewSteps = 1000;
  static __thread std::uint64_t steps = 0;
  if (!isInRegion && access.use == Use::Write) followWrite(access);
  if (isInRegion && ++steps == kFewSteps) note(record::kBusy, "busy");
  if (!isInRegion || locksHeld > 0 || isOrderUnknown || regions > kMostWorkWatched) return;
  if (mode() != record::Mode::Watched || !isRace(access, turnNow())) return;
  mistake(access.code,
          "a race: one thread reads a variable that another writes. A counter needs a reduction, "
          "and a trial's own variables must be private");
}

}  // namespace probe
}  // namespace mc

// NOLINTBEGIN: the names are the libraries'
using namespace mc::probe;

// None of libgomp's functions has over eleven arguments, and each is a word. A release lacks some.
#define WORDS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k
#define AROUND(name, before, after)                                   \
  __attribute__((weak)) long real_##name(WORDS) asm(#name);           \
  long __wrap_##name(WORDS) {                                         \
    before;                                                           \
    const long result = real_##name(a, b, c, d, e, f, g, h, i, j, k); \
    after;                                                            \
    return result;                                                    \
  }
#define REGION(name) AROUND(GOMP_parallel##name, beginRegion(c), endRegion())
#define BARRIER(name) AROUND(name, , ++turnNow().barriers)
#define LOCK(take, release) AROUND(take, , ++locksHeld) AROUND(release, --locksHeld, )

extern "C" {
REGION()
REGION(_sections)
REGION(_reductions)
REGION(_loop_static)
REGION(_loop_dynamic)
REGION(_loop_guided)
REGION(_loop_runtime)
REGION(_loop_nonmonotonic_dynamic)
REGION(_loop_nonmonotonic_guided)
REGION(_loop_nonmonotonic_runtime)
REGION(_loop_maybe_nonmonotonic_runtime)

// Before GCC 4.9 a region takes two calls.
AROUND(GOMP_parallel_start, beginRegion(c), )
AROUND(GOMP_parallel_loop_dynamic_start, beginRegion(c), )
AROUND(GOMP_parallel_loop_guided_start, beginRegion(c), )
AROUND(GOMP_parallel_loop_runtime_start, beginRegion(c), )
AROUND(GOMP_parallel_end, , endRegion())

AROUND(GOMP_task, isOrderUnknown = true, )
AROUND(GOMP_taskloop, isOrderUnknown = true, )
BARRIER(GOMP_barrier)
BARRIER(GOMP_loop_end)
BARRIER(GOMP_sections_end)
LOCK(GOMP_atomic_start, GOMP_atomic_end)
LOCK(GOMP_critical_start, GOMP_critical_end)
LOCK(GOMP_critical_name_start, GOMP_critical_name_end)
LOCK(GOMP_ordered_start, GOMP_ordered_end)
LOCK(omp_set_lock, omp_unset_lock)
LOCK(pthread_mutex_lock, pthread_mutex_unlock)
AROUND(GOMP_single_copy_end, isOrderUnknown = true, )
AROUND(__cxa_guard_acquire, , locksHeld += static_cast<int>(result))
AROUND(__cxa_guard_release, --locksHeld, )

// The mangled names are those of new and delete.
AROUND(malloc, , allocated(reinterpret_cast<void*>(result), a))
AROUND(_Znwm, , allocated(reinterpret_cast<void*>(result), a))
AROUND(_Znam, , allocated(reinterpret_cast<void*>(result), a))
AROUND(realloc, forget(reinterpret_cast<void*>(a)), allocated(reinterpret_cast<void*>(result), b))
AROUND(free, forget(reinterpret_cast<void*>(a)), )
AROUND(_ZdlPv, forget(reinterpret_cast<void*>(a)), )
AROUND(_ZdlPvm, forget(reinterpret_cast<void*>(a)), )
AROUND(_ZdaPv, forget(reinterpret_cast<void*>(a)), )
}
// NOLINTEND
