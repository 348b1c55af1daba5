#include "timer.h"

#include <omp.h>

#include <algorithm>

#include "../../sampling/options.h"
#include "../../util/failure.h"
#include "../../util/files.h"
#include "../samples.h"
#include "kernels.h"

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

constexpr uint64_t kTrialsWorthSharing = 1 << 20;

bool isMemoryUniform() { return !exists("/sys/devices/system/node/node1"); }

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

Option thenOption(std::string& further) {
  return textOption("then", "LIST", "further cells to time, as THREADS:TRIALS with commas",
                    further);
}

std::vector<CpuCell> cellsFrom(CpuCell first, const std::string& further) {
  std::vector<CpuCell> cells = {first};
  for (const std::string& cell : split(further, ",")) {
    const Strings parts = split(cell, ":");
    if (parts.size() != 2) fail("--then takes THREADS:TRIALS, not '%s'", cell.c_str());
    cells.push_back({cpuWith(static_cast<int>(parseWhole("--then", parts[0], 1, kMostThreads))),
                     parseWhole("--then", parts[1], 1, kMaxTrials)});
  }
  for (const CpuCell& cell : cells) requireWholeGroups(cell.trials);
  return cells;
}

Cpu fillersFor(CpuCell cell) {
  if (cell.trials < kTrialsWorthHelp || !isMemoryUniform()) return cell.cpu;
  return cpuWith(std::max(cell.cpu.threads, usableThreads()));
}

bool canShareTables(CpuCell cell) {
  return cell.trials >= kTrialsWorthSharing && isMemoryUniform();
}

}  // namespace mc
