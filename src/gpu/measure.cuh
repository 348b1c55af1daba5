// The steps of one measurement.
#pragma once

#include "../host/driver.h"
#include "../host/memory.h"
#include "timer.cuh"

namespace mc {

inline void requireRoomForTables(uint64_t bytesPerTrial) {
  requireRoom("GPU", kNumTrials, bytesPerTrial, deviceBytesFree());
  requireRoom("host", kNumTrials, bytesPerTrial, hostBytesFree());
}

// A Job holds one kernel's memory, and has upload(), reset(), launch(), download() and hits().
template <typename Job, typename KernelFunction>
Result measure(GpuTimer& timer, Job& job, KernelFunction kernel) {
  SteadyCount count;
  const auto reset = [&] { job.reset(); };
  const auto launch = [&] { job.launch(); };
  const auto recordCount = [&] {
    job.download();
    count.record(job.hits());
  };

  Result result;
  job.upload();
  job.reset();
  result.firstLaunchSeconds = timer.secondsAsSubmitted(launch);
  recordCount();

  result.warmSeconds = timer.time(Cache::Warm, reset, launch).seconds;
  recordCount();

  result.timing = timer.time(Cache::Cold, reset, launch);
  recordCount();

  const auto roundTrip = [&] {
    job.upload();
    job.launch();
    job.download();
  };
  const auto timeRoundTrip = [&]() -> double {
    job.reset();
    return timer.secondsAsSubmitted(roundTrip);
  };
  result.withTransfersSeconds = sampleRepeatedly(timeRoundTrip).seconds;
  count.record(job.hits());

  // A block takes up whole warps, whether or not it fills them.
  const double lanesPerBlock = static_cast<double>(divideRoundingUp(kBlockSize, kWarpSize) * kWarpSize);
  result.laneUse = kBlockSize / lanesPerBlock;
  result.occupancy = residentBlocks(kernel, kBlockSize) * lanesPerBlock /
                     deviceAttribute(cudaDevAttrMultiProcessorCount) /
                     deviceAttribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  result.blockSize = kBlockSize;
  result.hits = count.hits();
  return result;
}

}  // namespace mc
