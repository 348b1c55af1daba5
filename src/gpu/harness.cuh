// Where montecarlo.cu meets the code that times and checks it.
//
// A sweep compiles montecarlo.cu once for every cell and the harness only once, so this header and
// all it includes stay clear of the slow standard headers: <string>, <vector>, <functional>.
#pragma once

#include "../study/result.h"
#include "../trial/trial.h"

namespace mc {

// One kernel with its memory.
class Job {
 public:
  virtual ~Job() = default;

  virtual void upload() = 0;  // copy the inputs to the GPU
  virtual void reset() = 0;   // clear the last launch's output
  virtual void launch() = 0;
  virtual void download() = 0;  // copy the output back
  virtual uint64_t hits() const = 0;
  virtual unsigned blocksAtOnce() const = 0;
};

class GpuTimer;

// Times a job in four ways, and fails unless it counts the same every time.
Result measure(GpuTimer& timer, Job& job, unsigned blockSize);

// What one build of montecarlo.cu offers.
struct Build {
  unsigned blockSize;
  uint64_t trials;
  Result (*measureKernel)(GpuTimer& timer, Kernel kernel, uint64_t seed);
  uint64_t (*countGroups)(uint64_t seed, Range groups);
};

// Reads the command line, measures, checks and prints. Gives the exit status.
int runHarness(int argc, char** argv, const Build& build);

}  // namespace mc
