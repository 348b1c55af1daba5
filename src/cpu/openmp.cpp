// The course's Project #1: the same trials in the same three forms, on the CPU's threads.
#include <omp.h>

#include <algorithm>

#include "../cpu/kernels.h"
#include "../study/driver.h"
#include "../study/failure.h"

namespace mc {
namespace {

// New threads start out crowded on one core, until the system spreads them.
constexpr double kWarmUpSeconds = 0.05;

// A row must not name more threads than did the work.
void requireThreads(int wanted) {
  omp_set_dynamic(0);
  int granted = 0;
#pragma omp parallel num_threads(wanted) reduction(+ : granted)
  granted += 1;
  if (granted != wanted) {
    fail("asked for %d threads and got %d: is OMP_THREAD_LIMIT set?", wanted, granted);
  }
}

// Times `run`, which gives its count.
Result timeCounting(Cpu cpu, const std::function<uint64_t()>& run) {
  SteadyCount count;
  const auto sample = [&] { return wallSeconds([&] { count.record(run()); }); };
  Result result;
  result.backend = Backend::OpenMp;
  result.threads = cpu.threads;
  result.firstLaunchSeconds = sample();
  for (double warming = result.firstLaunchSeconds; warming < kWarmUpSeconds;) warming += sample();
  result.timing = sampleRepeatedly(sample);
  result.hits = count.hits();
  return result;
}

// As on the GPU, the flags are summed outside the time.
Result measureClassic(Cpu cpu, const Options& options) {
  const HostArray<float> tables = makeInputTables(cpu, options.seed, options.trials);
  HostArray<Flag> flags(options.trials);
  std::fill_n(flags.data(), flags.size(), ~Flag{0});  // a flag left unwritten spoils the sum
  Result result = timeCounting(cpu, [&]() -> uint64_t {
    classicOnCpu(cpu, tables, flags);
    return 0;
  });
  result.hits = sumFlags(cpu, flags);
  return result;
}

Result measureTuned(Cpu cpu, const Options& options) {
  const HostArray<uint32_t> tables = makeWordTables(cpu, options.seed, options.trials);
  return timeCounting(cpu, [&] { return tunedOnCpu(cpu, tables); });
}

Result measureFused(Cpu cpu, const Options& options) {
  return timeCounting(cpu, [&] { return fusedOnCpu(cpu, options.seed, {0, options.trials}); });
}

int run(const Options& options) {
  const Cpu cpu = cpuWith(options.threads);
  if (options.count.size() > 0) {
    return reportCount(options,
                       [&](Range trials) { return fusedOnCpu(cpu, options.seed, trials); });
  }
  if (options.trials % kTrialsPerGroup != 0) fail("--trials must be a multiple of 1024");
  requireThreads(cpu.threads);
  const auto measure = [&](Kernel kernel) -> Result {
    requireRoom("host", options.trials, bytesPerTrial(kernel), hostBytesFree());
    if (kernel == Kernel::Classic) return measureClassic(cpu, options);
    return kernel == Kernel::Tuned ? measureTuned(cpu, options) : measureFused(cpu, options);
  };
  return reportKernels(options, measure,
                       [&] { return countOneByOne(cpu, options.seed, {0, options.trials}); });
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  using mc::Option;
  return mc::statusOf(argv[0], [&] {
    return mc::run(mc::parseOptions(argc, argv, "Times the trials on the CPU with OpenMP.",
                                    {Option::Csv, Option::Kernel, Option::Seed, Option::Trials,
                                     Option::Threads, Option::CountOnly}));
  });
}
