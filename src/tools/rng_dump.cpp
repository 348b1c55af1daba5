// Writes the RNG's words to stdout without end, for a statistical battery to read.
//
//   rng_dump trials   one seed's words, in the order that its trials take them
//   rng_dump seeds    neighbouring seeds side by side: trial 0 of 1024 seeds, then trial 1, ...
#include <cstdio>
#include <string>
#include <vector>

#include "../sampling/rng.h"

int main(int argc, char** argv) {
  const std::string order = argc == 2 ? argv[1] : "";
  if (order != "trials" && order != "seeds") {
    std::fprintf(stderr, "usage: %s trials|seeds\n", argv[0]);
    return 1;
  }

  const std::uint64_t seeds = order == "seeds" ? 1024 : 1;
  std::vector<mc::Words> trials(seeds * mc::kTrialsPerSubsequence);
  for (std::uint64_t subsequence = 0;; ++subsequence) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      mc::Sampler sampler(kDefaultSeed + seed, subsequence);
      for (std::uint32_t step = 0; step < mc::kTrialsPerSubsequence; ++step) {
        trials[step * seeds + seed] = sampler.next(step);
      }
    }
    if (std::fwrite(trials.data(), sizeof(mc::Words), trials.size(), stdout) != trials.size())
      return 0;
  }
}
