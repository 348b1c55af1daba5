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

namespace mc {

// A cell that cannot be sure of its turn ends, and the sweep then starts it alone.
inline void lockForTurn(const char* variable, int how) {
  const char* descriptor = std::getenv(variable);
  while (descriptor != nullptr &&
         flock(static_cast<int>(std::strtol(descriptor, nullptr, 10)), how) != 0) {
    if (errno != EINTR) _exit(1);
  }
}

// Both do nothing in a program that was started alone.
inline void takeTurn() {
  lockForTurn("MONTECARLO_QUEUE", LOCK_SH);
  lockForTurn("MONTECARLO_BUSY", LOCK_UN);
  lockForTurn("MONTECARLO_BUSY", LOCK_EX);
}

inline void endTurn() {
  lockForTurn("MONTECARLO_QUEUE", LOCK_UN);
  lockForTurn("MONTECARLO_BUSY", LOCK_UN);
  lockForTurn("MONTECARLO_QUEUE", LOCK_EX);
  lockForTurn("MONTECARLO_QUEUE", LOCK_UN);
  lockForTurn("MONTECARLO_BUSY", LOCK_SH);
}

}  // namespace mc
