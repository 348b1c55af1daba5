#include "timer.h"

#include <omp.h>

#include "../../util/failure.h"
#include "../samples.h"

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

}  // namespace

Result timeOnCpu(Cpu cpu, uint64_t trials, const std::function<uint64_t()>& work) {
  // The threads outlive a kernel, and so does their warmth, until new ones join them.
  static int lastThreads = 0;
  static double warmedSeconds = 0;
  if (cpu.threads > lastThreads) warmedSeconds = 0;
  lastThreads = cpu.threads;
  requireThreads(cpu.threads);
  SteadyCount count;
  const auto sample = [&] { return wallSeconds([&] { count.record(work()); }); };
  Result result;
  result.backend = Backend::OpenMp;
  result.threads = cpu.threads;
  result.trials = trials;
  result.firstLaunchSeconds = sample();
  for (warmedSeconds += result.firstLaunchSeconds; warmedSeconds < kWarmUpSeconds;) {
    warmedSeconds += sample();
  }
  result.timing = sampleRepeatedly(sample, kBriefTiming);
  result.hits = count.hits();
  return result;
}

}  // namespace mc
