// Runs a kernel's threads on the CPU, one at a time.
#pragma once

#include <vector>

#include "../stand-in/cuda_runtime.h"

namespace standin {

struct Memory {
  char* start;
  size_t bytes;
};

// Runs every thread of gridDim blocks of blockDim. Races are looked for in `arrays` and in shared
// memory.
void runGrid(const Thread& thread, const std::vector<Memory>& arrays, size_t sharedBytes);

constexpr size_t kMostSharedBytes = size_t{48} << 10;

}  // namespace standin
