#include "harness.cuh"

#include "../cpu/kernels.h"
#include "../study/driver.h"
#include "../study/text.h"
#include "timer.cuh"

namespace mc {
namespace {

int runWithOptions(const Options& options, const Build& build) {
  useDevice(options.device);
  const uint64_t seed = options.seed;
  if (options.count.size() > 0) {
    return reportCount(options, [&](Range trials) -> uint64_t {
      const Range groups = wholeGroupsIn(trials);
      return countRaggedEnds(seed, trials) +
             (groups.size() > 0 ? build.countGroups(seed, groups) : 0);
    });
  }

  GpuTimer timer;
  const auto measureIfItFits = [&](Kernel kernel) -> Result {
    requireRoom("GPU", build.trials, bytesPerTrial(kernel), deviceBytesFree());
    requireRoom("host", build.trials, bytesPerTrial(kernel), hostBytesFree());
    return build.measureKernel(timer, kernel, seed);
  };
  return reportKernels(options, measureIfItFits,
                       [&] { return fusedOnCpu(cpuWith(), seed, {0, build.trials}); });
}

}  // namespace

Result measure(GpuTimer& timer, Job& job, unsigned blockSize) {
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

  Result result;
  job.upload();
  job.reset();
  result.firstLaunchSeconds = timer.secondsAsSubmitted(launch);
  recordCount();

  result.warmSeconds = timer.time(Cache::Warm, launch).seconds;  // a reset would leave L2 dirty
  job.reset();
  job.launch();
  recordCount();

  result.timing = timer.time(Cache::Cold, reset, launch);
  recordCount();

  const Timing withTransfers = sampleRepeatedly([&]() -> double {
    job.reset();
    return timer.secondsAsSubmitted(roundTrip);
  });
  result.withTransfersSeconds = withTransfers.seconds;
  count.record(job.hits());

  // A block takes up whole warps, whether or not it fills them.
  const double lanes = static_cast<double>(divideRoundingUp(blockSize, kWarpSize) * kWarpSize);
  result.laneUse = blockSize / lanes;
  result.occupancy = job.blocksAtOnce() * lanes / residentThreads();
  result.blockSize = blockSize;
  result.hits = count.hits();
  return result;
}

int runHarness(int argc, char** argv, const Build& build) {
  return statusOf(argv[0], [&]() -> int {
    Options options = parseOptions(
        argc, argv,
        format("Times %" PRIu64 " trials of %s on a GPU, in blocks of %u.", build.trials,
               SCENARIO_NAME, build.blockSize),
        {Option::Csv, Option::Kernel, Option::Seed, Option::Device, Option::CountOnly});
    options.trials = build.trials;
    return runWithOptions(options, build);
  });
}

}  // namespace mc
