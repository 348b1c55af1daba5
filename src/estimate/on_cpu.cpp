// Counts Sobol points on the CPU's threads, for `make estimate` and `make bench`.
#include "../cpu/timing.h"
#include "../study/failure.h"
#include "trials.h"

namespace mc {
namespace {

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  bool bench = false;
  parseOptions(argc, argv, "Counts the hits among Sobol points, in the ranges asked for on stdin.",
               {seedOption(seed), threadsOption(threads), trialsOption(trials),
                switchOption("bench", "time --trials instead, and print a row", bench)});
  const Cpu cpu = cpuWith(threads);
  const Replicates replicates = makeReplicates(seed);
  const Counter count = [&](Range some) { return sobolOnCpu(cpu, replicates, some); };
  const Counter oneByOne = [&](Range some) { return sobolOneByOne(cpu, replicates, some); };
  const auto check = [&](Range some) { requireSameStart(some, count, oneByOne); };
  if (!bench) return serveCounts(count, check);

  const Range all = {0, roundSobolTrials(trials)};
  check(all);
  printSobolRow(timeOnCpu(cpu, all.end, [&] { return sumOf(count(all)); }), seed, count(all));
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
