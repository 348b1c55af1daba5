// The command line. Every program takes the flags it needs from this one set.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "../trial/trial.h"
#include "result.h"

namespace mc {

struct Options {
  bool csv = false;
  std::vector<Kernel> kernels = {Kernel::Classic};
  uint64_t seed = kDefaultSeed;
  uint64_t trials = kNumTrials;
  int device = 0;
  int threads = 0;  // every usable core
  Range count = {0, 0};
};

enum class Option { Csv, Kernel, Seed, Trials, Device, Threads, CountOnly };

// Fails on anything not in `accepted`. For --help it prints `purpose` and the flags, and exits.
Options parseOptions(int argc, const char* const* argv, const std::string& purpose,
                     std::initializer_list<Option> accepted);

}  // namespace mc
