#include "samples.h"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>

#include "../util/failure.h"
#include "../util/parallel.h"

namespace mc {
namespace {

constexpr double kSettlingSeconds = 0.1;  // the step after that holds none of the idle time before
constexpr double kMeasuringSeconds = 0.25;
constexpr double kLongestStepSeconds = 2;

constexpr int kNotSupported = 3;  // from nvml.h, which is not needed for anything else

// The library comes with the driver, so it is opened at run time and no build needs it.
void* nvmlFunction(const char* name) {
  static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library == nullptr) fail("the driver's libnvidia-ml.so.1 is not installed");
  return dlsym(library, name);
}

// A driver or a card from before MIG has no answer.
bool isCutIntoSlices(void* device) {
  const auto ask =
      reinterpret_cast<int (*)(void*, unsigned*, unsigned*)>(nvmlFunction("nvmlDeviceGetMigMode"));
  unsigned now = 0;
  unsigned afterReset = 0;
  return ask != nullptr && ask(device, &now, &afterReset) == 0 && now != 0;
}

template <typename... Arguments>
void callNvml(const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(nvmlFunction(name));
  if (function == nullptr) fail("the driver is too old to have an energy counter");
  const int status = function(arguments...);
  if (status == kNotSupported) {
    fail("this card has no energy counter, which takes a whole card of Volta or later");
  }
  if (status != 0) fail("the driver answers %s with error %d", name, status);
}

struct Step {
  double seconds;
  std::uint64_t millijoules;
};

Step firstStepAfter(double earliest, const EnergyCounter& counter,
                    const std::function<double()>& wait) {
  for (std::uint64_t before = counter();;) {
    const double seconds = wait();
    const std::uint64_t now = counter();
    if (now < before) fail("the card's energy counter went backwards");
    if (now > before && seconds >= earliest) return {seconds, now};
    if (seconds > earliest + kLongestStepSeconds) fail("the card's energy counter stands still");
    before = now;
  }
}

}  // namespace

EnergyCounter energyCounterOf(const std::string& pciAddress) {
  void* device = nullptr;
  callNvml("nvmlInit_v2");
  callNvml("nvmlDeviceGetHandleByPciBusId_v2", pciAddress.c_str(), &device);
  if (isCutIntoSlices(device))
    fail("this GPU is a MIG slice, and the energy counter is the whole card's");
  const EnergyCounter counter = [device]() -> std::uint64_t {
    std::uint64_t millijoules = 0;
    callNvml("nvmlDeviceGetTotalEnergyConsumption", device, &millijoules);
    return millijoules;
  };
  counter();
  return counter;
}

double wattsBetweenSteps(const EnergyCounter& counter, const std::function<double()>& wait) {
  const Step first = firstStepAfter(wait() + kSettlingSeconds, counter, wait);
  const Step last = firstStepAfter(first.seconds + kMeasuringSeconds, counter, wait);
  return static_cast<double>(last.millijoules - first.millijoules) / 1e3 /
         (last.seconds - first.seconds);
}

double wattsDuring(const EnergyCounter& counter, const std::function<void()>& work) {
  std::atomic<bool> isOver(false);
  double watts = 0;
  const auto keepWorking = [&] {
    do work();
    while (!isOver);
  };
  const auto watch = [&] {
    const Stopwatch stopwatch;
    try {
      watts = wattsBetweenSteps(counter, [&]() -> double {
        usleep(500);
        return stopwatch.seconds();
      });
    } catch (const std::exception&) {
      isOver = true;
      throw;
    }
    isOver = true;
  };
  concurrently(keepWorking, watch);
  return watts;
}

}  // namespace mc
