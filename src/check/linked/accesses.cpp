// -fsanitize=thread has the compiler call these at each access to memory. They stand in for that
// sanitizer's library, which knows neither CUDA's barriers nor OpenMP's.
#include <atomic>

#include "probe.h"

namespace mc {
namespace probe {
namespace {

// What was last done at an address. Addresses that share a slot only hide a race, and invent none.
struct Shadow {
  std::atomic_flag isBusy;
  const void* address;
  Turn turns[3];  // for each Use
};

bool areUnordered(Turn a, Turn b) {
  return a.work == b.work &&
         (a.group != b.group || (a.barriers == b.barriers && a.thread != b.thread));
}

void tell(const volatile void* address, size_t bytes, Use use, const void* code) {
  if (isWatching && bytes > 0) onAccess({const_cast<const void*>(address), bytes, use, code});
}

}  // namespace

bool isWatching = false;

bool isRace(const Access& access, Turn turn) {
  constexpr size_t kSlots = 65521;  // a prime, so that tables of one size do not collide
  static Shadow shadows[kSlots];
  Shadow& shadow = shadows[reinterpret_cast<std::uintptr_t>(access.address) % kSlots];
  if (shadow.isBusy.test_and_set(std::memory_order_acquire)) return false;
  if (shadow.address != access.address) std::fill_n(shadow.turns, 3, Turn{});
  shadow.address = access.address;
  bool races = false;
  for (const Use use : {Use::Read, Use::Write, Use::Atomic}) {
    Turn& last = shadow.turns[static_cast<int>(use)];
    if (areUnordered(last, turn)) {
      races = races || use != access.use;
    } else if (use == access.use) {
      last = turn;
    }
  }
  shadow.isBusy.clear(std::memory_order_release);
  return races;
}

}  // namespace probe
}  // namespace mc

// NOLINTBEGIN: the names and their types are the sanitizer's
#define TELL(bytes, use) \
  mc::probe::tell(at, bytes, mc::probe::Use::use, __builtin_return_address(0))

#define ACCESSES(bytes)                                    \
  void __tsan_read##bytes(void* at) { TELL(bytes, Read); } \
  void __tsan_write##bytes(void* at) { TELL(bytes, Write); }

#define UPDATE(bits, name, builtin)                                             \
  std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* at,     \
                                                   std::uint##bits##_t value) { \
    return builtin(at, value, __ATOMIC_SEQ_CST);                                \
  }

#define COMPARE(bits, strength)                                                                    \
  int __tsan_atomic##bits##_compare_exchange_##strength(                                           \
      std::uint##bits##_t* at, std::uint##bits##_t* old, std::uint##bits##_t value) {              \
    return __atomic_compare_exchange_n(at, old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
  }

// What reductions, `omp atomic` and std::atomic compile to.
#define ATOMICS(bits)                                                       \
  std::uint##bits##_t __tsan_atomic##bits##_load(std::uint##bits##_t* at) { \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                           \
  }                                                                         \
  UPDATE(bits, store, __atomic_exchange_n)                                  \
  UPDATE(bits, exchange, __atomic_exchange_n)                               \
  UPDATE(bits, fetch_add, __atomic_fetch_add)                               \
  UPDATE(bits, fetch_sub, __atomic_fetch_sub)                               \
  UPDATE(bits, fetch_and, __atomic_fetch_and)                               \
  UPDATE(bits, fetch_or, __atomic_fetch_or)                                 \
  UPDATE(bits, fetch_xor, __atomic_fetch_xor)                               \
  COMPARE(bits, strong)                                                     \
  COMPARE(bits, weak)

extern "C" {
void __tsan_init() {}
void __tsan_func_entry() {}
void __tsan_func_exit() {}
void __tsan_vptr_update() {}
void __tsan_atomic_thread_fence() { __sync_synchronize(); }
void __tsan_read_range(void* at, size_t bytes) { TELL(bytes, Read); }
void __tsan_write_range(void* at, size_t bytes) { TELL(bytes, Write); }
ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

void* __wrap_memset(void* at, int byte, size_t bytes) {
  TELL(bytes, Write);
  return std::memset(at, byte, bytes);
}

void* __wrap_memcpy(void* at, const void* from, size_t bytes) {
  mc::probe::tell(from, bytes, mc::probe::Use::Read, __builtin_return_address(0));
  TELL(bytes, Write);
  return std::memcpy(at, from, bytes);
}
}
// NOLINTEND
