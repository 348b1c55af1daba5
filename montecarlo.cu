// How often does a snowball hit a passing truck? Four CUDA kernels run the same random trials.
//
//   nvcc -DBLOCKSIZE=128 -DNUMTRIALS=1048576 -o montecarlo montecarlo.cu
//
// A trial is a chain of pure functions (src/sampling, src/scenario), and the kernels differ in
// where they join it:
//
//   (seed, trial index) --> random words --> inputs --> hit or miss
//   ^ fused                 ^ tuned          ^ classic
//                           ^ filtered
//
// So all four must count exactly the hits that the CPU counts, and no time is printed until they
// do. The arithmetic in the comments is for the snowball on an H100.
//
// Each kernel is followed by its launch, and main() lists them. The rest of the host's side
// (allocate, copy in, copy out) is the same for all, and is in src/timing/gpu/harness.cpp.
#include "src/gpu/kernel.cuh"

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

void launchClassic(const Launch& on) {
  classic<<<blocksFor(kNumTrials), kBlockSize>>>(on.floats, on.flags);
}

// ---- tuned: as fast as memory can feed it -------------------------------------------------------
//
// Fewer bytes: the tables hold the random words rather than the floats made from them, and the hits
// are summed on the GPU. That is 16 bytes a trial, so 200 G trials/s.
// Fewer blocks: only as many as the GPU holds at once, each in a grid-stride loop over the tables.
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
constexpr int kTrialsToUnroll = kInputCount <= 16 ? 4 * kQuadsPerStep : 1;  // while registers last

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
#pragma unroll kTrialsToUnroll
    for (unsigned at = 0; at < 4 * kQuadsPerStep; ++at) stepHits += isHit(trials[at / 4][at % 4]);
    hits += stepHits;
  }
  addBlockSum<kBlockSize>(hits, total);
}

void launchTuned(const Launch& on) {
  const auto* tables = reinterpret_cast<const uint4*>(on.words);
  tuned<<<blocksFor(kStepCount, on.blocksAtOnce), kBlockSize>>>(tables, on.total);
}

// ---- filtered: half the bytes, and the same count -----------------------------------------------
//
// Most throws miss or hit by a wide margin, and the top 11 bits of each input are enough to see so.
// One table holds just those, in 8 bytes a trial. The scenario works out the margin from them, with
// a bound on its error. Only a trial whose margin is within that bound of zero, 3 in 1000, fetches
// its other bits and is run in full. This is a floating-point filter (Shewchuk, 1997).
//
// A warp that settled each doubt at once would wait for memory each time. So a thread notes its
// doubts as bits, and settles them after its step. 8 bytes a trial allow 400 G trials/s.
struct alignas(16) TwoHalves {
  Half of[2];
};
constexpr unsigned kLoadsPerStep = kQuadsPerStep >= 4 ? 16 : 4 * kQuadsPerStep;

__global__ void __launch_bounds__(kBlockSize)
    filtered(const TwoHalves* __restrict__ tops, const TwoHalves* __restrict__ rests,
             Count* total) {
  Count hits = 0;
  for (uint64_t step = threadInGrid(); kCanFilter && step < kNumTrials / 2 / kLoadsPerStep;
       step += threadsInGrid()) {
    const uint64_t first = step / 8 * 8 * kLoadsPerStep + step % 8;  // as in `tuned`
    TwoHalves loaded[kLoadsPerStep];
#pragma unroll
    for (unsigned load = 0; load < kLoadsPerStep; ++load)
      loaded[load] = tops[first + load * uint64_t{8}];

    uint32_t stepHits = 0;
    uint32_t doubts = 0;
#pragma unroll
    for (unsigned at = 0; at < 2 * kLoadsPerStep; ++at) {
      const Margin margin = marginOf(loaded[at / 2].of[at % 2]);
      stepHits += margin.isSureHit();
      if (margin.isInDoubt()) doubts |= 1U << at;
    }
    for (; doubts != 0; doubts &= doubts - 1) {
      const unsigned at = __ffs(static_cast<int>(doubts)) - 1;  // the lowest bit that is set
      const uint64_t place = first + at / 2 * uint64_t{8};
      stepHits += isHit(uniformsOf(Halves{tops[place].of[at % 2], rests[place].of[at % 2]}));
    }
    hits += stepHits;
  }
  addBlockSum<kBlockSize>(hits, total);
}

void launchFiltered(const Launch& on) {
  const auto* tops = reinterpret_cast<const TwoHalves*>(on.words);
  filtered<<<blocksFor(kNumTrials / 2 / kLoadsPerStep, on.blocksAtOnce), kBlockSize>>>(
      tops, tops + kNumTrials / 2, on.total);
}

// ---- fused: no memory at all --------------------------------------------------------------------
//
// Making a random word takes less time than fetching one, so each thread runs the RNG itself, for a
// subsequence of 32 trials at a time. What is left is arithmetic: 55 instructions a trial, and 132
// multiprocessors x 128 lanes x 1.98 GHz can issue 33 T a second, so 600 G trials/s at the most.
__global__ void __launch_bounds__(kBlockSize)
    fused(uint64_t seed, Range subsequences, Count* total) {
  Count hits = 0;
  for (uint64_t at = subsequences.begin + threadInGrid(); at < subsequences.end;
       at += threadsInGrid()) {
    Sampler sampler(seed, at);
    float itsHits = 0;         // exact, and the generator already keeps the integer units full
#pragma unroll kStepsToUnroll  // makes the generator's counter a constant in each instruction
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
      if (isHit(sampler.next(step))) itsHits += 1;
    }
    hits += static_cast<uint32_t>(itsHits);
  }
  addBlockSum<kBlockSize>(hits, total);
}

void launchFused(const Launch& on) {
  // Spare blocks let a multiprocessor that finishes early take more of the work.
  const unsigned waves = 16;
  const Range subsequences = {on.trials.begin / kTrialsPerSubsequence,
                              on.trials.end / kTrialsPerSubsequence};
  fused<<<blocksFor(subsequences.size(), waves * on.blocksAtOnce), kBlockSize>>>(
      on.seed, subsequences, on.total);
}

}  // namespace mc

// A kernel on this list is timed, checked, tabled, drawn and reported.
int main(int argc, char** argv) {
  using mc::Reads;
  using mc::Writes;
  // clang-format off
  return mc::runKernels(argc, argv, {
      {"classic", "gives each trial a thread, which reads a float for each input and writes a flag",
       {Reads::Floats, Writes::Flags}, mc::classic, mc::launchClassic},
      {"tuned", "reads the random words instead of floats, and sums the hits on the GPU",
       {Reads::Words, Writes::Total}, mc::tuned, mc::launchTuned},
      {"filtered", "reads half of each input's bits, and the rest only for a trial too close to call",
       {Reads::Halves, Writes::Total}, mc::filtered, mc::launchFiltered},
      {"fused", "makes its random numbers in registers, and reads no memory",
       {Reads::Nothing, Writes::Total}, mc::fused, mc::launchFused},
  });
  // clang-format on
}
