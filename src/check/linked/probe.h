// What is linked into a checked program. In the program's own objects, the linker's --wrap turns a
// call of NAME into one of __wrap_NAME: for CUDA (cuda.cpp), OpenMP (openmp.cpp) and the clocks.
// Each singleton here is never destroyed, for the program's own destructors may still call.
#pragma once

#include <map>

#include "../record.h"

namespace mc {
namespace probe {

record::Mode mode();
void note(const char* file, const std::string& line);

// `code` is the return address of the program's call, which gives the line.
void noteCode(const char* file, const void* code, const std::string& clause);
[[noreturn]] void mistake(const void* code, const std::string& clause);

struct Span {
  char* start;
  size_t bytes;

  char* end() const { return start + bytes; }
  Span joined(Span other) const {
    char* first = std::min(start, other.start);
    return {first, static_cast<size_t>(std::max(end(), other.end()) - first)};
  }
  bool holds(const void* address, size_t count = 1) const {
    return address >= start && static_cast<const char*>(address) + count <= end();
  }
};

// ---- The known clock. Work is queued, as on a GPU, and the host's time passes when it waits. ----

struct Clock {
  double now = 1;
  double busyUntil = 1;

  double look();
  double queueWork();  // gives when that ends
  double queueNothing();
  void waitUntil(double time) { now = std::max(now, time); }
};

Clock& knownClock();

// ---- Arrays that may be the program's tables ----------------------------------------------------

constexpr size_t kLeastTableBytes = size_t{16} << 10;

// Each runtime defines it, for memory that only it can reach.
void copyBytes(void* to, const void* from, size_t bytes);

class Tables {
 public:
  void add(Span span, bool needsCopies);
  void drop(const void* address);
  void copied(const void* to, const void* from, size_t bytes);
  void beforeWork();
  void afterWork();
  void save() const;

 private:
  struct Array {
    Span span;
    bool isGone;
    bool isWritten;  // by the work
    bool isTaken;    // whole, and not changed by the host since
    size_t copiedIn;
    size_t copiedOut;
    std::string before;
    std::string after;

    std::string contents() const;
  };

  std::vector<Array> arrays_;
  bool isClosed_ = false;  // a program that draws new tables again and again is known by its first
};

Tables& tables();

// ---- Each access to memory: accesses.cpp --------------------------------------------------------

enum class Use { Read, Write, Atomic };

struct Access {
  const void* address;
  size_t bytes;
  Use use;
  const void* code;
};

// Each runtime defines it. It is called only while isWatching.
void onAccess(const Access& access);
extern bool isWatching;

// A mistake shows in the first few launches or regions, and watching is slow.
constexpr std::uint32_t kMostWorkWatched = 8;

// A thread between two barriers. Those hold only within its group, such as a block.
struct Turn {
  std::uint32_t work;  // from 1
  std::uint32_t group;
  std::uint32_t barriers;
  std::uint32_t thread;
};

// Whether one of two threads reads what the other writes, with nothing to say which goes first.
bool isRace(const Access& access, Turn turn);

// ---- A CUDA program's memory: cuda.cpp ----------------------------------------------------------

enum class Home { Device, Managed, Pinned };

struct Allocation {
  Span span;
  Home home;
};

const Allocation* allocationAt(const void* address, size_t bytes = 1);

// The work or the copy that was queued last writes there, so the host must wait for it.
void markPending(Span span);
bool isPending(const void* address);

}  // namespace probe
}  // namespace mc
