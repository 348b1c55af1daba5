// Counts Sobol points on a GPU, for `make estimate` and `make bench`.
#include <algorithm>

#include "../gpu/watched_timing.cuh"
#include "../study/checks.h"
#include "kernels.cuh"
#include "trials.h"

namespace mc {
namespace {

class SobolOnGpu {
 public:
  explicit SobolOnGpu(const Replicates& replicates) : replicates_(replicates) {
    nets_.upload(replicates.data());
  }

  void reset() { totals_.fillBytes(0); }

  void launch(Range trials) {
    for (int replicate = 0; replicate < kReplicates; ++replicate) {
      const Cut cut =
          cutAtMultiples(pointsOf(replicate, trials), uint64_t{kRowsPerBand} * kColumns);
      launchByIndex(replicate, cut.before);
      launchBands(replicate, cut.whole, kColumns);
      launchByIndex(replicate, cut.after);
    }
  }

  void launchBands(int replicate, Range bands, uint32_t columns) {
    if (bands.size() == 0) return;
    const SobolTrials& net = replicates_[replicate];
    Walk walk = {net.pointWith(codeOf(bands.begin * kRowsPerBand, 0)), {}, bands};
    std::copy_n(net.direction + kColumnBits, kBandBits, walk.withinBand);
    sobol<<<columns / kSobolBlockSize, kSobolBlockSize>>>(nets_.data() + replicate, walk,
                                                          totals_.data() + replicate);
    CUDA_CHECK_LAUNCH();
  }

  Hits hits() const {
    Count totals[kReplicates];
    totals_.download(totals);
    return {totals, totals + kReplicates};
  }

 private:
  void launchByIndex(int replicate, Range points) {
    if (points.size() == 0) return;
    const auto blocks = static_cast<unsigned>(divideRoundingUp(points.size(), kSobolBlockSize));
    sobolByIndex<<<blocks, kSobolBlockSize>>>(nets_.data() + replicate, points,
                                              totals_.data() + replicate);
    CUDA_CHECK_LAUNCH();
  }

  const Replicates& replicates_;
  DeviceArray<SobolTrials> nets_{kReplicates};
  DeviceArray<Count> totals_{kReplicates};
};

// One band is already more than the host should repeat, so it repeats a strip of a few.
void checkStrip(SobolOnGpu& gpu, const SobolTrials& first) {
  const Range bands = {1, 5};
  const uint32_t columns = 8 * kSobolBlockSize;
  gpu.reset();
  gpu.launchBands(0, bands, columns);
  uint64_t hostHits = 0;
  for (uint64_t row = bands.begin * kRowsPerBand; row < bands.end * kRowsPerBand; ++row) {
    for (uint32_t column = 0; column < columns; ++column) {
      hostHits += isHit(first.cellsOf(first.pointWith(codeOf(row, column)), codeOf(row, column)));
    }
  }
  requireHostCount(gpu.hits()[0], hostHits, bands.size() * kRowsPerBand * columns);
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int device = 0;
  bool bench = false;
  parseOptions(argc, argv, "Counts the hits among Sobol points, in the ranges asked for on stdin.",
               {seedOption(seed), deviceOption(device), trialsOption(trials),
                switchOption("bench", "time --trials instead, and print a row", bench)});
  useDevice(device);
  const Replicates replicates = makeReplicates(seed);
  SobolOnGpu gpu(replicates);
  const Counter count = [&](Range some) -> Hits {
    gpu.reset();
    gpu.launch(some);
    return gpu.hits();
  };
  const auto check = [&](Range some) {
    requireSameStart(some, count,
                     [&](Range start) { return sobolOnCpu(cpuWith(), replicates, start); });
    checkStrip(gpu, replicates[0]);
  };
  if (!bench) return serveCounts(count, check);

  const Range all = {0, roundSobolTrials(trials)};
  check(all);
  GpuTimer timer;
  Result result = timeWatched(timer, [&] { gpu.reset(); }, [&] { gpu.launch(all); });
  result.trials = all.end;
  result.blockSize = kSobolBlockSize;
  printSobolRow(result, seed, gpu.hits());
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf(argv[0], [&] { return mc::run(argc, argv); });
}
