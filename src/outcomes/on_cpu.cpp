// `make outcomes` on the CPU: each thread fills counters of its own, then adds them to the total.
#include "../cpu/parallel.h"
#include "../study/failure.h"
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

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  parseOptions(argc, argv, "Tallies the outcomes on the CPU.",
               {seedOption(seed), trialsOption(trials), threadsOption(threads)});
  return reportOutcomes(seed, trials, [&](HistogramAxis axis, Range some, Counters& counters) {
    parallelSum(cpuWith(threads), some, TallyLoop{seed, axis, counters.data()});
  });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("outcomes", [&] { return mc::run(argc, argv); });
}
