#include "harness.cuh"

#include <map>
#include <memory>

#include "../../../params.h"
#include "../../scenario/description.h"
#include "../../util/parallel.h"
#include "../cpu/kernels.h"
#include "../driver.h"
#include "../turn.h"
#include "pinned.cuh"
#include "timer.cuh"

namespace mc {
namespace {

// What a kernel reads and writes, on the host. An array that it does not use has size zero, and
// costs nothing. Making them needs no GPU.
struct HostArrays {
  HostArrays(Traffic traffic, uint64_t seed, uint64_t trials)
      : floats(makeInputTables(cpuWith(), seed, traffic.reads == Reads::Floats ? trials : 0)),
        words(traffic.reads == Reads::Halves
                  ? makeHalfTables(cpuWith(), seed, trials)
                  : makeWordTables(cpuWith(), seed, traffic.reads == Reads::Words ? trials : 0)),
        flags(traffic.flagsPerTrial() * trials),
        total(traffic.writes == Writes::Total ? 1 : 0) {}

  HostArray<float> floats;
  HostArray<uint32_t> words;
  HostArray<Flag> flags;
  HostArray<Count> total;
};

// One kernel with its memory. The host's side of any CUDA program: allocate, copy in, launch, copy
// out.
class Workspace {
 public:
  Workspace(const Kernel& kernel, unsigned blockSize, uint64_t seed, Range trials,
            const HostArrays& host)
      : kernel_(kernel),
        host_(host),
        floats_(host.floats.size()),
        words_(host.words.size()),
        flags_(host.flags.size()),
        total_(host.total.size()),
        blockSize_(blockSize),
        on_{floats_.data(), words_.data(), flags_.data(), total_.data(), seed, trials, 0} {}

  // Gives whether the host's arrays are now pinned. A system may not allow that many pages of it.
  bool pin() {
    if (pinned_.add(host_.floats.data(), floats_.bytes()) &&
        pinned_.add(host_.words.data(), words_.bytes()) &&
        pinned_.add(host_.flags.data(), flags_.bytes()) &&
        pinned_.add(host_.total.data(), total_.bytes())) {
      return true;
    }
    unpin();
    return false;
  }

  void unpin() { pinned_.clear(); }

  void upload() {
    floats_.upload(host_.floats.data());
    words_.upload(host_.words.data());
  }

  // Clears the last launch's output.
  void reset() {
    flags_.fillBytes(0xFF);  // a flag left unwritten spoils the sum
    total_.fillBytes(0);
  }

  // Asking about a kernel loads it onto the GPU, which is part of what a first launch costs.
  void launch() {
    if (on_.blocksAtOnce == 0)
      on_.blocksAtOnce = residentBlocks(kernel_.function.value, blockSize_);
    kernel_.launch(on_);
    CUDA_CHECK_LAUNCH();
  }

  void download() {
    flags_.download(host_.flags.data());
    total_.download(host_.total.data());
  }

  uint64_t hits() const {
    if (host_.total.size() > 0) return *host_.total.data();
    return sumFlags(host_.flags.size() < kTrialsWorthHelp ? cpuWith(1) : cpuWith(), host_.flags);
  }

 private:
  const Kernel& kernel_;
  const HostArrays& host_;
  PinnedPages pinned_;
  DeviceArray<float> floats_;
  DeviceArray<uint32_t> words_;
  DeviceArray<Flag> flags_;
  DeviceArray<Count> total_;
  unsigned blockSize_;
  Launch on_;
};

// Times a kernel in five ways, and fails unless it counts the same every time.
Result timeKernel(Workspace& workspace, GpuTimer& timer, ClockMonitor& monitor) {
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
  const auto secondsWithTransfers = [&](SampleBudget budget) -> double {
    const auto sample = [&]() -> double {
      workspace.reset();
      return timer.secondsAsSubmitted(roundTrip);
    };
    const double seconds = sampleRepeatedly(sample, budget).seconds;
    count.record(workspace.hits());
    return seconds;
  };

  workspace.pin();  // for the untimed copies, which it makes several times as quick
  workspace.upload();
  workspace.reset();
  const double firstLaunchSeconds = timer.secondsAsSubmitted(launch);
  recordCount();

  Result result = monitor.timeUndisturbed([&](const std::function<void()>& sampleClock) -> Result {
    Result times;
    times.timing = allowingForRerun(timer.time(Cache::Cold, reset, launch));
    sampleClock();
    recordCount();

    times.warmSeconds = timer.time(Cache::Warm, launch).seconds;  // a reset would leave L2 dirty
    workspace.reset();
    workspace.launch();
    recordCount();

    const bool isPinned = workspace.pin();  // again, if a disturbed timing is being repeated
    if (isPinned) times.withPinnedTransfersSeconds = secondsWithTransfers(kSteadyTiming);
    workspace.unpin();
    times.withTransfersSeconds = secondsWithTransfers(kBriefTiming);
    return times;
  });
  result.firstLaunchSeconds = firstLaunchSeconds;
  result.hits = count.hits();
  return result;
}

// One block size and one number of trials, for any of the kernels.
class Cell {
 public:
  Cell(unsigned blockSize, uint64_t trials) : blockSize_(blockSize), trials_(trials) {}

  // CUDA takes some 70 ms or more to start, and in that time the host can work out what
  // probability to expect, and fill the tables. Large ones wait for their kernel's turn instead, so
  // that only one set takes up memory.
  void start(int device, const std::vector<Kernel>& kernels, uint64_t seed) {
    double bytes = 0;
    for (const Kernel& kernel : kernels) {
      bytes +=
          static_cast<double>(trials_) * static_cast<double>(kernel.traffic.bytesHeldPerTrial());
    }
    const bool allFit = bytes <= hostBytesToSpare();
    const auto startCuda = [&] {
      useDevice(device);
      timer_.reset(new GpuTimer());
      monitor_.reset(new ClockMonitor());
    };
    concurrently(startCuda, [&] {
      expectation();  // which is kept, for the checks
      if (!allFit) return;
      for (const Kernel& kernel : kernels) ready_[kernel.name] = makeArrays(kernel, seed);
    });
  }

  Result measure(const Kernel& kernel, uint64_t seed, bool withEnergy) {
    requireRoom("GPU", trials_, kernel.traffic.bytesHeldPerTrial(), deviceBytesFree());
    std::unique_ptr<HostArrays> host = std::move(ready_[kernel.name]);
    if (!host) {
      requireRoom("host", trials_, kernel.traffic.bytesHeldPerTrial(), hostBytesFree());
      host = makeArrays(kernel, seed);
    }
    Workspace workspace(kernel, blockSize_, seed, {0, trials_}, *host);

    Result result = timeKernel(workspace, *timer_, *monitor_);
    result.trials = trials_;
    result.bytesPerTrial = kernel.traffic.bytesPerTrial();
    recordKernel(kernel.function.value, blockSize_, 0, result);
    if (withEnergy) recordEnergy([&] { workspace.launch(); }, result);
    return result;
  }

 private:
  std::unique_ptr<HostArrays> makeArrays(const Kernel& kernel, uint64_t seed) const {
    return std::unique_ptr<HostArrays>(new HostArrays(kernel.traffic, seed, trials_));
  }

  unsigned blockSize_;
  uint64_t trials_;
  std::unique_ptr<GpuTimer> timer_;
  std::unique_ptr<ClockMonitor> monitor_;
  std::map<std::string, std::unique_ptr<HostArrays>> ready_;
};

// Only a kernel that reads no tables can be sent to any trials at all.
const Kernel& firstWithoutTables(const std::vector<Kernel>& kernels) {
  for (const Kernel& kernel : kernels) {
    if (kernel.traffic.bytesPerTrial() == 0) return kernel;
  }
  fail("--count needs a kernel that reads no tables and writes no flags");
}

uint64_t countWith(const Kernel& kernel, unsigned blockSize, uint64_t seed, Range trials) {
  const Range groups = cutAtMultiples(trials, kTrialsPerGroup).whole;
  const HostArrays host(kernel.traffic, seed, 0);
  Workspace workspace(kernel, blockSize, seed,
                      {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup}, host);
  workspace.reset();
  if (groups.size() > 0) workspace.launch();
  workspace.download();
  return workspace.hits() + countRaggedEnds(seed, trials);
}

constexpr char kUnsoundMargin[] =
    "The scenario's roughMargin must be that of its outcome, with a true bound: mend it, or delete "
    "it.";

int runList(int argc, char** argv, unsigned blockSize, uint64_t trials,
            const std::vector<Kernel>& kernels) {
  Cell cell(blockSize, trials);
  bool withEnergy = false;
  std::vector<ListedKernel> listed;
  listed.reserve(kernels.size());
  for (const Kernel& kernel : kernels) {
    listed.push_back({kernel.name, kernel.description,
                      [&](uint64_t seed) { return cell.measure(kernel, seed, withEnergy); },
                      kernel.traffic.reads == Reads::Halves ? kUnsoundMargin : nullptr});
  }
  Driver driver(listed);
  int device = 0;
  std::string toCount;
  parseOptions(
      argc, argv,
      format("Times %" PRIu64 " trials of %s on a GPU, in blocks of %u.", trials, scenarioName(),
             blockSize),
      driver.optionsWith({deviceOption(device), countOption(toCount),
                          switchOption("energy", "also measure the card's watts", withEnergy)}));

  const uint64_t seed = driver.seed();
  if (!toCount.empty()) {
    useDevice(device);
    const Kernel& kernel = firstWithoutTables(kernels);
    return reportCount(seed, toCount, cpuWith(),
                       [&](Range some) { return countWith(kernel, blockSize, seed, some); });
  }
  const auto isChosen = [&](const Kernel& kernel) { return driver.isChosen(kernel.name); };
  // The context is made in the turn, since a first launch is quicker straight after that.
  countDevices();
  takeTurn();
  cell.start(device, only(kernels, isChosen), seed);
  return driver.measureAndPrint([&] { return fusedOnCpu(cpuWith(), seed, {0, trials}); });
}

}  // namespace

int runHarness(int argc, char** argv, unsigned blockSize, uint64_t trials,
               std::initializer_list<Kernel> kernels) {
  const auto suits = [](const Kernel& kernel) { return kernel.traffic.suitsScenario(); };
  const std::vector<Kernel> suitable = only(std::vector<Kernel>(kernels), suits);
  return statusOf(argv[0], [&] { return runList(argc, argv, blockSize, trials, suitable); });
}

}  // namespace mc
