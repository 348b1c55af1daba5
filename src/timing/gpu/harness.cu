#include "harness.cuh"

#include "../../../params.h"
#include "../../util/text.h"
#include "../count.h"
#include "../driver.h"
#include "measure.cuh"
#include "workspace.cuh"

namespace mc {
namespace {

// Times a kernel in four ways, and fails unless it counts the same every time.
Result timeKernel(const Kernel& kernel, unsigned blockSize, uint64_t seed, uint64_t trials) {
  const uint64_t bytesPerTrial = kernel.traffic.bytesPerTrial();
  GpuTimer timer;
  requireRoom("GPU", trials, bytesPerTrial, deviceBytesFree());
  requireRoom("host", trials, bytesPerTrial, hostBytesFree());
  Workspace workspace(kernel, blockSize, seed, {0, trials});

  SteadyCount count;
  const auto reset = [&] { workspace.reset(); };
  const auto launch = [&] { workspace.launch(); };
  const auto recordCount = [&] {
    workspace.download();
    count.record(workspace.hits());
  };
  const auto roundTrip = [&] {
    workspace.upload();
    workspace.launch();
    workspace.download();
  };

  workspace.upload();
  workspace.reset();
  const double firstLaunchSeconds = timer.secondsAsSubmitted(launch);
  recordCount();

  Result result =
      ClockMonitor().timeUndisturbed([&](const std::function<void()>& sampleClock) -> Result {
        Result times;
        times.timing = allowingForRerun(timer.time(Cache::Cold, reset, launch));
        sampleClock();
        recordCount();

        times.warmSeconds =
            timer.time(Cache::Warm, launch).seconds;  // a reset would leave L2 dirty
        workspace.reset();
        workspace.launch();
        recordCount();

        const auto withTransfers = [&]() -> double {
          workspace.reset();
          return timer.secondsAsSubmitted(roundTrip);
        };
        times.withTransfersSeconds = sampleRepeatedly(withTransfers, kBriefTiming).seconds;
        count.record(workspace.hits());
        return times;
      });

  recordBlocks(blockSize, residentBlocks(kernel.function.value, blockSize), result);
  result.firstLaunchSeconds = firstLaunchSeconds;
  result.trials = trials;
  result.bytesPerTrial = bytesPerTrial;
  result.hits = count.hits();
  return result;
}

// Only a kernel that reads no tables can be sent to any trials at all.
const Kernel& firstWithoutTables(std::initializer_list<Kernel> kernels) {
  for (const Kernel& kernel : kernels) {
    if (kernel.traffic.bytesPerTrial() == 0) return kernel;
  }
  fail("--count needs a kernel that reads no tables and writes no flags");
}

uint64_t countWith(const Kernel& kernel, unsigned blockSize, uint64_t seed, Range trials) {
  const Range groups = wholeGroupsIn(trials);
  Workspace workspace(kernel, blockSize, seed,
                      {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup});
  workspace.reset();
  if (groups.size() > 0) workspace.launch();
  workspace.download();
  return workspace.hits() + countRaggedEnds(seed, trials);
}

int runList(int argc, char** argv, unsigned blockSize, uint64_t trials,
            std::initializer_list<Kernel> kernels) {
  std::vector<ListedKernel> listed;
  for (const Kernel& kernel : kernels) {
    listed.push_back({kernel.name, kernel.description,
                      [=](uint64_t seed) { return timeKernel(kernel, blockSize, seed, trials); }});
  }
  Driver driver(listed);
  int device = 0;
  std::string toCount;
  parseOptions(argc, argv,
               format("Times %" PRIu64 " trials of %s on a GPU, in blocks of %u.", trials,
                      scenarioName(), blockSize),
               driver.optionsWith({deviceOption(device), countOption(toCount)}));

  useDevice(device);
  const uint64_t seed = driver.seed();
  if (!toCount.empty()) {
    const Kernel& kernel = firstWithoutTables(kernels);
    return reportCount(seed, toCount, cpuWith(),
                       [&](Range some) { return countWith(kernel, blockSize, seed, some); });
  }
  return driver.measureAndPrint([&] { return fusedOnCpu(cpuWith(), seed, {0, trials}); });
}

}  // namespace

int runHarness(int argc, char** argv, unsigned blockSize, uint64_t trials,
               std::initializer_list<Kernel> kernels) {
  return statusOf(argv[0], [&] { return runList(argc, argv, blockSize, trials, kernels); });
}

}  // namespace mc
