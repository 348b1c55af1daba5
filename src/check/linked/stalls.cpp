// Makes an OpenMP program lose its races, however busy the machine is. -fsanitize=thread has the
// compiler call these at each access to memory, and they stand in for that sanitizer's library. Now
// and then a thread stalls between reading a variable and writing it, which no right program minds.
#include <omp.h>
#include <unistd.h>

#include <cstdint>

namespace {

void beforeWrite() {
  constexpr unsigned kWritesPerStall = 1021;
  static __thread unsigned writes = 0;
  if (++writes % kWritesPerStall == 0 && omp_in_parallel() != 0) usleep(50);
}

}  // namespace

// NOLINTBEGIN: the names and their types are the sanitizer's
#define UNWATCHED(name) \
  void __tsan_##name() {}

#define ACCESSES(bytes) \
  UNWATCHED(read##bytes) void __tsan_write##bytes() { beforeWrite(); }

// What reductions and `omp atomic` compile to. A program that needs others runs without stalls.
#define ATOMICS(bits, Word)                                                                        \
  Word __tsan_atomic##bits##_load(const Word* at) {                                                \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                  \
  }                                                                                                \
  Word __tsan_atomic##bits##_fetch_add(Word* at, Word more) {                                      \
    return __sync_fetch_and_add(at, more);                                                         \
  }                                                                                                \
  int __tsan_atomic##bits##_compare_exchange_strong(Word* at, Word* old, Word value) {             \
    return __atomic_compare_exchange_n(at, old, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST); \
  }

extern "C" {
UNWATCHED(init)
UNWATCHED(func_entry)
UNWATCHED(func_exit)
UNWATCHED(vptr_update)
UNWATCHED(read_range)
UNWATCHED(write_range)
ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)
ATOMICS(8, std::uint8_t)
ATOMICS(32, std::uint32_t)
ATOMICS(64, std::uint64_t)
}
// NOLINTEND
