// How often does a snowball hit a passing truck? Three CUDA kernels run the same random trials.
//
//   nvcc -DBLOCKSIZE=128 -DNUMTRIALS=1048576 -o montecarlo montecarlo.cu
//
// A trial is a chain of pure functions (src/trial), and the kernels differ in where they join it:
//
//   (seed, trial index) --> random words --> inputs --> hit or miss
//   ^ fused                 ^ tuned          ^ classic
//
// So all three must count exactly the hits that the CPU counts, and no time is printed until they
// do. The arithmetic in the comments is for the snowball on an H100.
#include "params.h"

#include "helper_cuda.h"
#include "src/gpu/grid.cuh"
#include "src/gpu/harness.cuh"
#include "src/cpu/kernels.h"
#include "src/whole_library.cuh"

namespace mc {

// ---- classic: the assignment as written ---------------------------------------------------------
//
// The host fills a table for each input. One thread looks up one trial and writes a flag, and the
// host adds up the flags. Neighbouring threads read neighbouring floats, so the loads coalesce.
//
// Six floats in and a flag out are 28 bytes, so 3.2 TB/s allows 114 G trials/s. But the GPU starts
// only 1.66 G blocks a second, however small: blocks of 8 cannot pass 13 G trials/s.
__global__ void __launch_bounds__(kBlockSize) classic(const float* tables, Flag* flags) {
  const uint64_t trial = threadInGrid();
  if (trial >= kNumTrials) return;  // the last block hangs over unless its size divides the trials
  flags[trial] = isHit(lookUpValues(tables, kNumTrials, trial));
}

// ---- tuned: as fast as memory can feed it -------------------------------------------------------
//
// Fewer bytes: the tables hold the random words rather than the floats made from them, and the hits
// are summed on the GPU. That is 16 bytes a trial, so 200 G trials/s.
// Fewer blocks: only as many as the GPU holds at once, each striding through the tables.
// More bytes under way: a load takes 16 bytes, one word for each of four trials. Memory stays busy
// only with some 4 KB asked for by each block, so the threads of a small block take several such
// quads a step, and send all their loads before they use any.
constexpr uint64_t kQuadCount = kNumTrials / 4;
constexpr unsigned kQuadsIn4Kb = 4096 / (4 * sizeof(Words) * kBlockSize);
constexpr unsigned kQuadsPerStep = kQuadsIn4Kb >= 8   ? 8
                                   : kQuadsIn4Kb >= 4 ? 4
                                   : kQuadsIn4Kb >= 2 ? 2
                                                      : 1;
constexpr uint64_t kStepCount = kQuadCount / kQuadsPerStep;

__global__ void __launch_bounds__(kBlockSize)
    tuned(const uint4* __restrict__ tables, Count* total) {
  Count hits = 0;
  for (uint64_t step = threadInGrid(); step < kStepCount; step += threadsInGrid()) {
    // Eight neighbours share a 128-byte line, and take their quads from lines that follow it.
    const uint64_t first = step / 8 * 8 * kQuadsPerStep + step % 8;
    Words trials[kQuadsPerStep][4];
#pragma unroll
    for (unsigned quad = 0; quad < kQuadsPerStep; ++quad) {
#pragma unroll
      for (int word = 0; word < kWordsPerTrial; ++word) {
        const uint4 loaded = tables[word * kQuadCount + first + quad * uint64_t{8}];
        trials[quad][0].at[word] = loaded.x;
        trials[quad][1].at[word] = loaded.y;
        trials[quad][2].at[word] = loaded.z;
        trials[quad][3].at[word] = loaded.w;
      }
    }
    uint32_t stepHits = 0;
#pragma unroll
    for (unsigned at = 0; at < 4 * kQuadsPerStep; ++at) stepHits += isHit(trials[at / 4][at % 4]);
    hits += stepHits;
  }
  addBlockSum<kBlockSize>(hits, total);
}

// ---- fused: no memory at all --------------------------------------------------------------------
//
// Making a random word takes less time than fetching one, so each thread makes its own, a run of 32
// trials at a time. What is left is arithmetic: 55 instructions a trial, and 132 multiprocessors x
// 128 lanes x 1.98 GHz can issue 33 T a second, so 600 G trials/s at the very most.
__global__ void __launch_bounds__(kBlockSize) fused(uint64_t seed, Range runs, Count* total) {
  Count hits = 0;
  for (uint64_t run = runs.begin + threadInGrid(); run < runs.end; run += threadsInGrid()) {
    Sfc32 generator = startRun(seed, run);
    float runHits = 0;  // exact, and the generator already keeps the integer units full
#pragma unroll          // makes the generator's counter a constant in each instruction
    for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
      if (isHit(nextWords(generator, step))) runHits += 1;
    }
    hits += static_cast<uint32_t>(runHits);
  }
  addBlockSum<kBlockSize>(hits, total);
}

// ---- The host's side of each kernel: allocate, copy in, launch, copy out ------------------------

// A thread for each item, up to `limit` blocks.
unsigned blocksFor(uint64_t items, uint64_t limit) {
  const uint64_t blocks = divideRoundingUp(items, kBlockSize);
  return static_cast<unsigned>(blocks < limit ? blocks : limit);
}

class ClassicJob final : public Job {
 public:
  explicit ClassicJob(uint64_t seed) : hostTables_(makeInputTables(cpuWith(), seed, kNumTrials)) {
    if (divideRoundingUp(kNumTrials, kBlockSize) > kMaxBlocks) {
      fail("skipped: a thread for each trial takes more blocks than a grid can hold");
    }
  }

  void upload() override { tables_.upload(hostTables_.data()); }
  void reset() override { flags_.fillBytes(0xFF); }  // a flag left unwritten spoils the sum
  void launch() override {
    classic<<<blocksFor(kNumTrials, kMaxBlocks), kBlockSize>>>(tables_.data(), flags_.data());
    CUDA_CHECK_LAUNCH();
  }
  void download() override { flags_.download(hostFlags_.data()); }
  uint64_t hits() const override { return sumFlags(cpuWith(1), hostFlags_); }
  unsigned blocksAtOnce() const override { return residentBlocks(classic, kBlockSize); }

 private:
  static constexpr uint64_t kMaxBlocks = 0x7FFFFFFF;

  HostArray<float> hostTables_;
  HostArray<Flag> hostFlags_{kNumTrials};
  DeviceArray<float> tables_{kInputCount * kNumTrials};
  DeviceArray<Flag> flags_{kNumTrials};
};

// What tuned and fused share: one counter on the GPU.
class CountingJob : public Job {
 public:
  void reset() override { total_.fillBytes(0); }
  void download() override { total_.download(&hits_); }
  uint64_t hits() const override { return hits_; }

 protected:
  Count* total() const { return total_.data(); }

 private:
  DeviceArray<Count> total_{1};
  Count hits_ = 0;
};

class TunedJob final : public CountingJob {
 public:
  explicit TunedJob(uint64_t seed)
      : hostTables_(makeWordTables(cpuWith(), seed, kNumTrials)),
        blocks_(blocksFor(kStepCount, blocksAtOnce())) {}

  void upload() override { tables_.upload(hostTables_.data()); }
  void launch() override {
    tuned<<<blocks_, kBlockSize>>>(tables_.data(), total());
    CUDA_CHECK_LAUNCH();
  }
  unsigned blocksAtOnce() const override { return residentBlocks(tuned, kBlockSize); }

 private:
  HostArray<uint32_t> hostTables_;
  DeviceArray<uint4> tables_{kWordsPerTrial * kQuadCount};
  unsigned blocks_;
};

class FusedJob final : public CountingJob {
 public:
  FusedJob(uint64_t seed, Range groups)
      : seed_(seed),
        runs_{groups.begin * kRunsPerGroup, groups.end * kRunsPerGroup},
        blocks_(blocksFor(runs_.size(), kWaves * blocksAtOnce())) {}

  void upload() override {}
  void launch() override {
    fused<<<blocks_, kBlockSize>>>(seed_, runs_, total());
    CUDA_CHECK_LAUNCH();
  }
  unsigned blocksAtOnce() const override { return residentBlocks(fused, kBlockSize); }

 private:
  // Spare blocks let a multiprocessor that finishes early take more of the work.
  static constexpr uint64_t kWaves = 16;

  uint64_t seed_;
  Range runs_;
  unsigned blocks_;
};

Result measureKernel(GpuTimer& timer, Kernel kernel, uint64_t seed) {
  if (kernel == Kernel::Classic) {
    ClassicJob job(seed);
    return measure(timer, job, kBlockSize);
  }
  if (kernel == Kernel::Tuned) {
    TunedJob job(seed);
    return measure(timer, job, kBlockSize);
  }
  FusedJob job(seed, {0, kNumTrials / kTrialsPerGroup});
  return measure(timer, job, kBlockSize);
}

// For `make estimate`: any groups of trials, untimed.
uint64_t countGroups(uint64_t seed, Range groups) {
  FusedJob job(seed, groups);
  job.reset();
  job.launch();
  job.download();
  return job.hits();
}

}  // namespace mc

int main(int argc, char** argv) {
  return mc::runHarness(argc, argv, {kBlockSize, kNumTrials, mc::measureKernel, mc::countGroups});
}
