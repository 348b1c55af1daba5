// Most of a cell's time goes on starting CUDA and filling tables, so a sweep starts several cells
// at once. But each is timed in a turn of its own, while all the others sleep.
//
// Two file locks see to that, whose descriptors src/sweep/together.cpp hands down. A cell shares
// `busy` while it works, and has it alone in its turn. It shares `queue` until its turn is over,
// and then waits to have that alone, so that its own last steps hold up no other turn.
#pragma once

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "../util/stopwatch.h"

namespace mc {

class Turn {
 public:
  static bool isShared() { return std::getenv("MONTECARLO_BUSY") != nullptr; }
  bool isTaken() const { return isTaken_; }
  double secondsInTurns() const { return seconds_ + (isTaken_ ? sinceTaken_.seconds() : 0); }

  // Both do nothing in a program that was started alone.
  void take() {
    if (isTaken_) return;
    lock("MONTECARLO_QUEUE", LOCK_SH);
    lock("MONTECARLO_BUSY", LOCK_UN);
    lock("MONTECARLO_BUSY", LOCK_EX);
    isTaken_ = true;
    sinceTaken_ = Stopwatch();
  }

  void end() {
    if (!isTaken_) return;
    seconds_ = secondsInTurns();
    isTaken_ = false;
    lock("MONTECARLO_QUEUE", LOCK_UN);
    lock("MONTECARLO_BUSY", LOCK_UN);
    lock("MONTECARLO_QUEUE", LOCK_EX);
    lock("MONTECARLO_QUEUE", LOCK_UN);
    lock("MONTECARLO_BUSY", LOCK_SH);
  }

 private:
  // A cell that cannot be sure of its turn ends, and the sweep then starts it alone.
  static void lock(const char* variable, int how) {
    const char* descriptor = std::getenv(variable);
    while (descriptor != nullptr &&
           flock(static_cast<int>(std::strtol(descriptor, nullptr, 10)), how) != 0) {
      if (errno != EINTR) _exit(1);
    }
  }

  bool isTaken_ = false;
  double seconds_ = 0;
  Stopwatch sinceTaken_;
};

}  // namespace mc
