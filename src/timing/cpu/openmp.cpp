// The course's Project #1: the same trials in the same three forms, on the CPU's threads.
#include "../../../params.h"
#include "../driver.h"
#include "kernels.h"
#include "timer.h"

namespace mc {
namespace {

// As on the GPU, the flags are summed outside the time.
Result measureClassic(CpuCell cell, uint64_t seed) {
  static TableStore<float> store(makeInputTables);
  const auto tables = store.tablesFor(cell, seed);
  HostArray<Flag> flags = makeUnwrittenFlags(cell.cpu, cell.trials);
  Result result = timeOnCpu(cell.cpu, cell.trials, [&]() -> uint64_t {
    classicOnCpu(cell.cpu, *tables, flags);
    return 0;
  });
  result.hits = sumFlags(cell.cpu, flags);
  return result;
}

Result measureTuned(CpuCell cell, uint64_t seed) {
  static TableStore<uint32_t> store(makeWordTables);
  const auto tables = store.tablesFor(cell, seed);
  return timeOnCpu(cell.cpu, cell.trials, [&] { return tunedOnCpu(cell.cpu, *tables); });
}

Result measureFused(CpuCell cell, uint64_t seed) {
  return timeOnCpu(cell.cpu, cell.trials,
                   [&] { return fusedOnCpu(cell.cpu, seed, {0, cell.trials}); });
}

}  // namespace

int run(int argc, char** argv) {
  uint64_t trials = 0;
  int threads = 0;
  std::string toCount;
  std::string further;
  bool isRepeat = false;
  CpuCell cell = {};
  using Measure = Result (*)(CpuCell, uint64_t);
  const auto kernel = [&](const char* name, const char* description, Traffic traffic,
                          Measure measure) -> ListedKernel {
    return {name, description,
            [&cell, traffic, measure](uint64_t seed) -> Result {
              requireRoom("host", cell.trials, traffic.bytesPerTrial(), hostBytesFree());
              Result result = measure(cell, seed);
              result.bytesPerTrial = traffic.bytesPerTrial();
              return result;
            },
            nullptr};
  };
  Driver driver({
      kernel("classic", "reads a float table for each input and writes a flag, in vector code",
             {Reads::Floats, Writes::Flags}, measureClassic),
      kernel("tuned",
             "reads the random words instead of floats and sums as it goes, in vector code",
             {Reads::Words, Writes::Total}, measureTuned),
      kernel("fused", "makes its random numbers as it goes and reads no tables, in vector code",
             {Reads::Nothing, Writes::Total}, measureFused),
  });
  parseOptions(
      argc, argv, "Times the trials on the CPU with OpenMP.",
      driver.optionsWith(
          {trialsOption(trials), threadsOption(threads), countOption(toCount), thenOption(further),
           switchOption("repeat", "leave the count unchecked, for a caller that knows it",
                        isRepeat)}));

  const Cpu cpu = cpuWith(threads);
  const uint64_t seed = driver.seed();
  if (!toCount.empty()) {
    return reportCount(seed, toCount, cpu, [&](Range some) { return fusedOnCpu(cpu, seed, some); });
  }
  int status = 0;
  for (const CpuCell& next : cellsFrom({cpu, trials}, further)) {
    cell = next;
    const std::function<uint64_t()> countOnHost = [&] {
      return countOneByOne(fillersFor(cell), seed, {0, cell.trials});
    };
    status |= driver.measureAndPrint(isRepeat ? nullptr : countOnHost);
  }
  return status;
}

}  // namespace mc
