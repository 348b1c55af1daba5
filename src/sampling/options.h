// The command-line options that say which trials to run. Each sets its variable to the default.
#pragma once

#include "../../params.h"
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

}  // namespace mc
