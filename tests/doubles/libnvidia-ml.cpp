// Stands in for NVML: a card that draws 300 W, with a counter that moves 20 times a second.
// FAKE_NVML_STATUS is the error that asking for it gives, and FAKE_NVML_STUCK stops it.
// FAKE_NVML_ANY_CARD lends it to a real card, and FAKE_NVML_MIG cuts the card into slices.
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2() { return 0; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, void** /*device*/) {
  const int notFound = 6;
  const bool isFake = std::strncmp(address, "0000:A", 6) == 0;
  return isFake || std::getenv("FAKE_NVML_ANY_CARD") != nullptr ? 0 : notFound;
}

int nvmlDeviceGetMigMode(void* /*device*/, unsigned* current, unsigned* pending) {
  *current = *pending = std::getenv("FAKE_NVML_MIG") != nullptr ? 1 : 0;
  return 0;
}

int nvmlDeviceGetTotalEnergyConsumption(void* /*device*/, std::uint64_t* millijoules) {
  const auto steps =
      std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(50);
  *millijoules = std::getenv("FAKE_NVML_STUCK") != nullptr ? 7 : steps * 300 * 50;
  const char* status = std::getenv("FAKE_NVML_STATUS");
  return status == nullptr ? 0 : static_cast<int>(std::strtol(status, nullptr, 10));
}
}
// NOLINTEND(readability-identifier-naming)
