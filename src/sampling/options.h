// The command-line options that say which trials to run. Each sets its variable to the default.
#pragma once

#include "../../params.h"
#include "../util/failure.h"
#include "../util/options.h"

namespace mc {

inline Option seedOption(std::uint64_t& seed) {
  seed = kDefaultSeed;
  return wholeOption("seed", "which random trials to run (default " + std::to_string(seed) + ")",
                     seed, 0, UINT64_MAX);
}

inline Option trialsOption(std::uint64_t& trials) {
  trials = kNumTrials;
  return wholeOption("trials", "how many trials (default " + std::to_string(trials) + ")", trials,
                     1, kMaxTrials);
}

// For a program that takes all of these and nothing else.
struct Request {
  Request(int argc, char** argv, const char* purpose);

  std::uint64_t seed = 0;
  std::uint64_t trials = 0;
  int threads = 0;
  int device = 0;
};

inline void requireWholeGroups(std::uint64_t trials) {
  if (trials % kTrialsPerGroup == 0) return;
  fail("the trials must be a multiple of 1024, not %s", std::to_string(trials).c_str());
}

}  // namespace mc
