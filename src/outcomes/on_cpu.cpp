// `make outcomes` on the CPU: each thread fills counters of its own, then adds them to the total.
#include "../study/failure.h"
#include "../cpu/parallel.h"
#include "tables.h"

namespace mc {
namespace {

struct PlainIncrement {
  uint64_t* counters;

  PORTABLE void operator()(int counter) const { ++counters[counter]; }
};

struct TallyLoop {
  uint64_t seed;
  HistogramAxis axis;
  uint64_t* totals;

  PORTABLE uint64_t operator()(Range trials) const {
    uint64_t mine[kCounterCount] = {};
    const TrialTally<PlainIncrement> tally = {axis, {mine}};
    forEachTrial(seed, trials, tally);
    for (int counter = 0; counter < kCounterCount; ++counter) {
#pragma omp atomic
      totals[counter] += mine[counter];
    }
    return 0;
  }
};

int run(const Options& options) {
  return reportOutcomes(options, [&](HistogramAxis axis, Range trials, Counters& counters) {
    parallelSum(cpuWith(options.threads), trials, TallyLoop{options.seed, axis, counters.data()});
  });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  using mc::Option;
  return mc::statusOf("outcomes", [&] {
    return mc::run(mc::parseOptions(argc, argv, "Tallies the outcomes on the CPU.",
                                    {Option::Seed, Option::Trials, Option::Threads}));
  });
}
