// What a kernel costs in energy: the whole card's power while it runs back to back.
#pragma once

#include "../../../helper_cuda.h"
#include "../../util/text.h"
#include "../energy.h"
#include "../result.h"

namespace mc {

inline std::string pciAddressOfDevice() {
  int device = 0;
  char address[32] = "";
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetPCIBusId(address, sizeof address, device));
  return address;
}

inline void measureEnergy(const std::function<void()>& launch, Result& result) {
  const EnergyCounter counter = energyCounterOf(pciAddressOfDevice());

  // The host waits only for the batch before the one it has just sent, so the GPU never runs dry.
  const double secondsInBatch = 0.002;
  const auto launchesInBatch = 1 + static_cast<uint64_t>(secondsInBatch / result.timing.seconds);
  Event start;
  Event ends[2];
  uint64_t batches = 0;
  start.record();
  result.watts = wattsDuring(counter, [&] {
    for (uint64_t sent = 0; sent < launchesInBatch; ++sent) launch();
    ends[batches++ % 2].record();
    if (batches > 1) ends[batches % 2].wait();
  });
  const double seconds = ends[(batches - 1) % 2].secondsSince(start);
  result.joulesPerLaunch = result.watts * seconds / static_cast<double>(batches * launchesInBatch);
}

// For a result that has its timing. A counter that is missing or fails costs it only the energy.
inline void recordEnergy(const std::function<void()>& launch, Result& result) {
  try {
    measureEnergy(launch, result);
  } catch (const std::exception& failure) {
    CUDA_CHECK(cudaDeviceSynchronize());  // a kernel's own fault comes up again here
    warn(format("no energy was measured: %s", failure.what()));
  }
}

}  // namespace mc
