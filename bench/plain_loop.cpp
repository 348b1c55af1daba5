// Project #1's loop as a student writes it: one thread, float tables, libm.
#include "../src/cpu/kernels.h"
#include "../src/study/driver.h"
#include "baseline.h"

namespace bench {
namespace {

int run(const mc::Options& options) {
  const uint64_t trials = options.trials;
  if (trials % kTrialsPerGroup != 0) mc::fail("--trials must be a multiple of 1024");
  const mc::HostArray<float> tables = mc::makeInputTables(mc::cpuWith(1), options.seed, trials);

  mc::SteadyCount count;
  const auto loop = [&] {
    uint64_t hits = 0;
    for (uint64_t trial = 0; trial < trials; ++trial) {
      hits += handoutHits(throwFrom(tables.data(), trials, trial));
    }
    count.record(hits);
  };

  mc::Result result;
  result.timing = mc::sampleRepeatedly([&] { return mc::wallSeconds(loop); });
  result.trials = trials;
  result.threads = 1;
  result.hits = count.hits();
  printRow("plain-loop", result);
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return mc::statusOf("plain-loop", [&] {
    return bench::run(mc::parseOptions(argc, argv, "Times the plain loop.",
                                       {mc::Option::Seed, mc::Option::Trials}));
  });
}
