// The course's Project #1: the same trials in the same three forms, on the CPU's threads.
#include "../../../params.h"
#include "../../util/failure.h"
#include "../count.h"
#include "../driver.h"
#include "kernels.h"
#include "timer.h"

namespace mc {
namespace {

// As on the GPU, the flags are summed outside the time.
Result measureClassic(Cpu cpu, uint64_t seed, uint64_t trials) {
  const Cpu fillers = fillersFor(cpu, trials);
  const HostArray<float> tables = makeInputTables(fillers, seed, trials);
  HostArray<Flag> flags = makeUnwrittenFlags(fillers, trials);
  Result result = timeOnCpu(cpu, trials, [&]() -> uint64_t {
    classicOnCpu(cpu, tables, flags);
    return 0;
  });
  result.hits = sumFlags(cpu, flags);
  return result;
}

Result measureTuned(Cpu cpu, uint64_t seed, uint64_t trials) {
  const HostArray<uint32_t> tables = makeWordTables(fillersFor(cpu, trials), seed, trials);
  return timeOnCpu(cpu, trials, [&] { return tunedOnCpu(cpu, tables); });
}

Result measureFused(Cpu cpu, uint64_t seed, uint64_t trials) {
  return timeOnCpu(cpu, trials, [&] { return fusedOnCpu(cpu, seed, {0, trials}); });
}

int run(int argc, char** argv) {
  uint64_t trials = 0;
  int threads = 0;
  std::string toCount;
  std::string further;
  bool isRepeat = false;
  using Measure = Result (*)(Cpu, uint64_t, uint64_t);
  const auto kernel = [&](const char* name, const char* description, Traffic traffic,
                          Measure measure) -> ListedKernel {
    return {name, description, [&trials, &threads, traffic, measure](uint64_t seed) -> Result {
              requireRoom("host", trials, traffic.bytesPerTrial(), hostBytesFree());
              Result result = measure(cpuWith(threads), seed, trials);
              result.bytesPerTrial = traffic.bytesPerTrial();
              return result;
            }};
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
          {trialsOption(trials), threadsOption(threads), countOption(toCount),
           textOption("then", "LIST", "further numbers of trials to time, with commas", further),
           switchOption("repeat", "leave the count unchecked, for a caller that knows it",
                        isRepeat)}));

  const Cpu cpu = cpuWith(threads);
  const uint64_t seed = driver.seed();
  if (!toCount.empty()) {
    return reportCount(seed, toCount, cpu, [&](Range some) { return fusedOnCpu(cpu, seed, some); });
  }
  int status = 0;
  for (const std::string& count : split(std::to_string(trials) + ',' + further, ",")) {
    trials = parseWhole("--then", count, 1, kMaxTrials);
    requireWholeGroups(trials);
    const std::function<uint64_t()> countOnHost = [&] {
      return countOneByOne(fillersFor(cpu, trials), seed, {0, trials});
    };
    status |= driver.measureAndPrint(isRepeat ? nullptr : countOnHost);
  }
  return status;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
