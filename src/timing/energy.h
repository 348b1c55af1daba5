// A card's power, from the counter of the energy that it has used.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace mc {

// In millijoules since some time in the past.
using EnergyCounter = std::function<std::uint64_t()>;

// The driver's, through NVML. Fails with the reason if it or the card has none.
EnergyCounter energyCounterOf(const std::string& pciAddress);

// The counter moves in steps, a tenth of a second apart on an H100, so a reading at any other time
// is stale. This measures from one step to a later one. `wait` pauses briefly and gives the time.
double wattsBetweenSteps(const EnergyCounter& counter, const std::function<double()>& wait);

// The same by the host's clock, while `work` is done again and again.
double wattsDuring(const EnergyCounter& counter, const std::function<void()>& work);

}  // namespace mc
