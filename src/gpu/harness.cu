#include "harness.cuh"

#include "../../params.h"
#include "../study/count.h"
#include "../study/driver.h"
#include "../study/text.h"
#include "job.cuh"
#include "occupancy.cuh"
#include "timer.cuh"
#include "watch.cuh"

namespace mc {
namespace {

// Times a kernel in four ways, and fails unless it counts the same every time.
Result measure(const Kernel& kernel, unsigned blockSize, uint64_t seed, uint64_t trials) {
  const uint64_t bytesPerTrial = kernel.traffic.bytesPerTrial();
  GpuTimer timer;
  requireRoom("GPU", trials, bytesPerTrial, deviceBytesFree());
  requireRoom("host", trials, bytesPerTrial, hostBytesFree());
  Job job(kernel, blockSize, seed, {0, trials});

  SteadyCount count;
  const auto reset = [&] { job.reset(); };
  const auto launch = [&] { job.launch(); };
  const auto recordCount = [&] {
    job.download();
    count.record(job.hits());
  };
  const auto roundTrip = [&] {
    job.upload();
    job.launch();
    job.download();
  };

  job.upload();
  job.reset();
  const double firstLaunchSeconds = timer.secondsAsSubmitted(launch);
  recordCount();

  Result result = Watch().timeUndisturbed([&](const std::function<void()>& look) -> Result {
    Result times;
    times.timing = allowingForRerun(timer.time(Cache::Cold, reset, launch));
    look();
    recordCount();

    times.warmSeconds = timer.time(Cache::Warm, launch).seconds;  // a reset would leave L2 dirty
    job.reset();
    job.launch();
    recordCount();

    const auto withTransfers = [&]() -> double {
      job.reset();
      return timer.secondsAsSubmitted(roundTrip);
    };
    times.withTransfersSeconds = sampleRepeatedly(withTransfers, kBriefTiming).seconds;
    count.record(job.hits());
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
  Job job(kernel, blockSize, seed, {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup});
  job.reset();
  if (groups.size() > 0) job.launch();
  job.download();
  return job.hits() + countRaggedEnds(seed, trials);
}

int runList(int argc, char** argv, unsigned blockSize, uint64_t trials,
            std::initializer_list<Kernel> kernels) {
  std::vector<ListedKernel> listed;
  for (const Kernel& kernel : kernels) {
    listed.push_back({kernel.name, kernel.description,
                      [=](uint64_t seed) { return measure(kernel, blockSize, seed, trials); }});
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
