// Much of a cell's time goes on starting CUDA and filling tables, so a sweep starts several
// cells at once. But each is timed in a turn of its own, while all the others sleep.
//
// A file lock sees to that, whose descriptor src/sweep/together.cpp hands down. A cell shares the
// lock while it gets ready. Then it has the lock alone, until it ends.
#pragma once

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace mc {

// A program that was started alone has no lock. One that cannot be sure of its turn ends, and the
// sweep then starts it alone.
inline void takeTurn() {
  const char* inherited = std::getenv("MONTECARLO_LOCK");
  if (inherited == nullptr) return;
  const auto lock = static_cast<int>(std::strtol(inherited, nullptr, 10));
  unsetenv("MONTECARLO_LOCK");  // one turn lasts for all its launches
  flock(lock, LOCK_UN);         // over NFS, it would keep its share while it waited
  while (flock(lock, LOCK_EX) != 0) {
    if (errno != EINTR) _exit(1);
  }
}

}  // namespace mc
