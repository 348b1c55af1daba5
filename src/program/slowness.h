// Whether a user's program is slow: well short of ours, or no faster on several threads than on
// one. Then what the evidence says of why. None of it needs a profiler's counters.
#pragma once

#include "../util/table.h"

namespace mc {

// What a run's files hold.
struct Measured {
  Table results;
  Table plainLoop;
  Table limits;
  Table model;
  Row facts;
};

// The sentence is empty if there is none.
struct Shortfall {
  Row row;  // the program's cell that shows it
  std::string sentence;
  double ourSeconds;  // for that cell's trials
  bool gainsNothingFromThreads;
};

// `program` has its backend and kernel. One with a wrong answer is not called slow.
Shortfall shortfallOf(const Row& program, const Measured& run);

// Both give rows of `cause`, a word, and `finding`, some sentences. Where the evidence points
// nowhere, the one cause is `none`. `binary` is the slow cell's file, and `kernels` its profile.
Table causesOnGpu(const Shortfall& slow, const Measured& run, const std::string& binary,
                  const Table& kernels);
Table causesOnCpu(const Shortfall& slow, const Measured& run, const std::string& binary);

// What a kernel's PTX shows. PTX is nvcc's assembly language, and a program that is built with
// -Xfatbin -compress=false carries it as plain text.
// It covers every function that the kernel calls.
struct KernelCode {
  bool isFound = false;
  bool isForDebugging = false;
  int doubleOperations = 0;      // in the code, however often each is run
  std::uint64_t stackBytes = 0;  // of its own arrays: spills come later, from ptxas
};

// `binary` is the program's file, and `kernel` a name as kernel_name.h gives it.
KernelCode readKernelCode(const std::string& binary, const std::string& kernel);

}  // namespace mc
