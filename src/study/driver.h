// What the CUDA and the OpenMP program do alike: check each result, then print it.
#pragma once

#include <functional>

#include "options.h"
#include "row.h"
#include "samples.h"

namespace mc {

// Measures each kernel asked for and prints those whose count is right. One that fails is reported
// and the rest go on. Gives the exit status.
int reportKernels(const Options& options, const std::function<Result(Kernel)>& measure,
                  const std::function<uint64_t()>& countOnHost);

// Counts options.count in slices. After each it prints "counted TRIALS HITS" for that slice, and
// "checked" once the whole has passed.
int reportCount(const Options& options, const std::function<uint64_t(Range)>& count);

// Remembers a kernel's first count, and fails if a later one differs.
class SteadyCount {
 public:
  void record(uint64_t hits);
  uint64_t hits() const { return hits_; }

 private:
  bool recorded_ = false;
  uint64_t hits_ = 0;
};

}  // namespace mc
