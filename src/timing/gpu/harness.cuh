// Where a kernel meets the code that gives it memory, times it and checks it.
//
// A sweep compiles the kernels once for every cell and the harness only once, so this header and
// all it includes stay clear of the slow standard headers: <string>, <vector>, <functional>.
#pragma once

#include <initializer_list>

#include "../../util/range.h"
#include "../traffic.h"

namespace mc {

// The address of a __global__ function, whatever its parameters.
struct KernelAddress {
  template <typename... Parameters>
  KernelAddress(void (*function)(Parameters...))  // NOLINT(google-explicit-constructor)
      : value(reinterpret_cast<const void*>(function)) {}

  const void* value;
};

// All that a launch has to work on. The pointers are to the GPU's memory, and null unless the
// kernel's Traffic asks for them.
struct Launch {
  const float* floats;
  const uint32_t* words;
  Flag* flags;
  Count* total;  // starts at zero
  uint64_t seed;
  Range trials;           // whole groups; in a sweep, 0 to kNumTrials
  unsigned blocksAtOnce;  // how many of this kernel's blocks the GPU can hold
};

struct Kernel {
  const char* name;
  const char* description;  // follows the name in a sentence of the report
  Traffic traffic;
  KernelAddress function;
  void (*launch)(const Launch& on);
};

// Reads the command line, measures, checks and prints. Gives the exit status.
int runHarness(int argc, char** argv, unsigned blockSize, uint64_t trials,
               std::initializer_list<Kernel> kernels);

}  // namespace mc
