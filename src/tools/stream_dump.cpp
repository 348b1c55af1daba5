// Writes the stream's words to stdout without end, for a statistical battery to read.
//
//   stream_dump runs    one seed, run after run, as the trials take the words
//   stream_dump seeds   neighbouring seeds side by side: trial 0 of 1024 seeds, then trial 1, ...
#include <cstdio>
#include <string>
#include <vector>

#include "../trial/stream.h"

int main(int argc, char** argv) {
  const std::string order = argc == 2 ? argv[1] : "";
  if (order != "runs" && order != "seeds") {
    std::fprintf(stderr, "usage: %s runs|seeds\n", argv[0]);
    return 1;
  }

  const std::uint64_t seeds = order == "seeds" ? 1024 : 1;
  std::vector<mc::Words> trials(seeds * mc::kTrialsPerRun);
  for (std::uint64_t run = 0;; ++run) {
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      mc::Sampler sampler(kDefaultSeed + seed, run);
      for (std::uint32_t step = 0; step < mc::kTrialsPerRun; ++step) {
        trials[step * seeds + seed] = sampler.next(step);
      }
    }
    if (std::fwrite(trials.data(), sizeof(mc::Words), trials.size(), stdout) != trials.size())
      return 0;
  }
}
