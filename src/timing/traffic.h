// What a kernel reads and writes. From that follow the memory it is given and the bytes it moves.
#pragma once

#include <cstdint>

namespace mc {

// Tables lie end to end in one array: entry i of table k is at [k * trials + i].
enum class Reads {
  Floats,   // a table for each input
  Words,    // a table for each of a trial's random words
  Nothing,  // it makes its own trials from the seed
  Halves,   // the top half of every trial, and after them the other halves: see sampling/halves.h
};

enum class Writes {
  Flags,  // one for each trial, which the host adds up
  Total,  // it adds its hits to one counter
};

// 1 for a hit, 0 for a miss.
using Flag = std::uint32_t;

// atomicAdd takes this type, which on Linux is as wide as uint64_t but not the same.
using Count = unsigned long long;  // NOLINT(google-runtime-int)

struct Traffic {
  Reads reads;
  Writes writes;

  // Not every scenario's trials can be judged by their top halves.
  bool suitsScenario() const;

  std::uint64_t floatsPerTrial() const;
  std::uint64_t wordsPerTrial() const;
  std::uint64_t flagsPerTrial() const { return writes == Writes::Flags ? 1 : 0; }

  std::uint64_t bytesHeldPerTrial() const {
    return floatsPerTrial() * sizeof(float) + wordsPerTrial() * sizeof(std::uint32_t) +
           flagsPerTrial() * sizeof(Flag);
  }

  // That a launch moves. It hardly touches the lower halves.
  std::uint64_t bytesPerTrial() const;
};

}  // namespace mc
