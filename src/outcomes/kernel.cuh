// The GPU's side of every pass: one kernel, and what it does with a trial for each kind of pass.
//
// A block keeps its counters in shared memory, where adding one is a single instruction, and a
// thread keeps its sums in registers. Nothing else leaves the multiprocessor until a piece is done.
//
// So instruction issue is the limit. For the snowball on an H100 the tally takes 126 instructions a
// trial to `fused`'s 55: it also divides, finds seven counters and adds to them, and keeps four
// sums. At 33 T instructions a second, that allows 265 G trials/s at the very most.
#pragma once

#include "../gpu/grid.cuh"
#include "sources.h"

namespace mc {
namespace outcomes {

static_assert(kLanes == kWarpSize, "a warp takes a piece");
constexpr unsigned kThreadsPerBlock = 256;
constexpr int kLeastBlocksAtOnce = kIsLightTrial ? 4 : 1;  // a heavy trial needs the registers more

template <typename Pass>
struct Recorder;

template <>
struct Recorder<RankPass> {
  static constexpr int kMostSums = 1;  // none, but an array may not be empty
  static constexpr int kUnrolledSteps = 1;

  __device__ static void record(const RankPass& pass, const Cells& a, const Cells& /*b*/,
                                uint32_t* counters, double* /*sums*/) {
    const uint32_t key = keyOf(outcomeOf(valuesOf(a)).value());
    int found = -1;
#pragma unroll
    for (int window = 0; window < RankPass::kMaxWindows; ++window) {
      if (pass.isIn(window, key)) found = window;
    }
    if (found >= 0) atomicAdd(&counters[pass.counterOf(found, key)], 1U);
  }
};

template <>
struct Recorder<TallyPass> {
  static constexpr int kMostSums = TallyPass::kPowers;
  static constexpr int kUnrolledSteps = kIsLightTrial ? 8 : 1;  // 32 overflow the instruction cache

  // Worked in bytes, the address of a band's counter is a shift, a logical operation and a sum.
  __device__ static void addOne(uint32_t* counters, unsigned slot, bool hit) {
    constexpr unsigned kBytesOfAHit = counterOfSlot(0, true) * sizeof(uint32_t);
    constexpr unsigned kBytesOfASlot = counterOfSlot(1, false) * sizeof(uint32_t);
    const unsigned offset = slot * kBytesOfASlot | (hit ? kBytesOfAHit : 0);
    atomicAdd(reinterpret_cast<uint32_t*>(reinterpret_cast<char*>(counters) + offset), 1U);
  }

  __device__ static void record(const TallyPass& pass, const Cells& a, const Cells& /*b*/,
                                uint32_t* counters, double* sums) {
    const Outcome outcome = outcomeOf(valuesOf(a));
    pass.addPowers(outcome.value(), sums, 1);
    addOne(counters, pass.axis.slotOf(outcome.value()), outcome.hit());
#pragma unroll
    for (int field = 0; field != (kHasHit ? kFieldCount : 0); ++field) {
      addOne(&counters[counterOfSlot(slotOfBand(field, 0), false)],
             bandOfCell(bitsOfFloat(a.midpoint[field])), outcome.hit());
    }
  }
};

template <>
struct Recorder<PairPass> {
  static constexpr int kMostSums = PairPass::firstSumOf(kDeclarationCount);
  static constexpr int kUnrolledSteps = 1;

  __device__ static double measure(const PairPass& pass, const Values& values) {
    const Outcome outcome = outcomeOf(values);
    return pass.measure(outcome.value(), outcome.hit());
  }

  __device__ static void record(const PairPass& pass, const Cells& cellsOfA, const Cells& cellsOfB,
                                uint32_t* /*counters*/, double* sums) {
    const Values a = valuesOf(cellsOfA);
    const Values b = valuesOf(cellsOfB);
    const double ofA = measure(pass, a);
    const double ofB = measure(pass, b);
    PairPass::addPair(ofA, ofB, sums, 1);
#pragma unroll 1
    for (int factor = 0; factor < pass.factors; ++factor) {
      Values mixed;
#pragma unroll
      for (int input = 0; input < kInputCount; ++input) {
        mixed.at[input] = pass.factorOf[input] == factor ? b.at[input] : a.at[input];
      }
      PairPass::addFactor(ofA, ofB, measure(pass, mixed), &sums[PairPass::firstSumOf(factor)], 1);
    }
  }
};

constexpr uint32_t kEveryStep = ~0U;

// A bit for each of the run's trials that is among `trials`.
__device__ __forceinline__ uint32_t stepsAmong(Range trials, uint64_t run) {
  const auto stepsBefore = [run](uint64_t trial) -> uint32_t {
    const uint64_t itsRun = trial / kTrialsPerRun;
    return itsRun > run ? kEveryStep : itsRun < run ? 0 : (1U << trial % kTrialsPerRun) - 1;
  };
  return stepsBefore(trials.end) & ~stepsBefore(trials.begin);
}

// The compiler drops B from the passes that do not use it.
template <int UnrolledSteps, typename Source, typename Pass>
__device__ __forceinline__ void recordRun(const Source* pair, const Pass& pass, uint64_t run,
                                          uint32_t steps, uint32_t* counters, double* sums) {
  typename Source::Walk walkOfA(pair[0], run);
  typename Source::Walk walkOfB(pair[1], run);
#pragma unroll UnrolledSteps
  for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
    const Cells a = walkOfA.next(step);
    const Cells b = walkOfB.next(step);
    if (steps == kEveryStep || (steps >> step & 1) != 0)
      Recorder<Pass>::record(pass, a, b, counters, sums);
  }
}

// One lane's share of a piece. Where it pays, whole runs get code of their own, with no tests.
template <typename Source, typename Pass>
__device__ __forceinline__ void recordLane(const Source* pair, const Pass& pass, Range trials,
                                           unsigned lane, uint32_t* counters, double* sums) {
  constexpr int kUnrolledSteps = Recorder<Pass>::kUnrolledSteps;
  for (uint64_t run = trials.begin / kTrialsPerGroup * kRunsPerGroup + lane;
       run * kTrialsPerRun < trials.end; run += kLanes) {
    const uint32_t steps = stepsAmong(trials, run);
    if (kUnrolledSteps > 1 && steps == kEveryStep) {
      recordRun<kUnrolledSteps>(pair, pass, run, kEveryStep, counters, sums);
    } else {
      recordRun<1>(pair, pass, run, steps, counters, sums);
    }
  }
}

// Takes a warp for each piece, and 4 bytes of shared memory for each counter.
template <typename Source, typename Pass>
__global__ void __launch_bounds__(kThreadsPerBlock, kLeastBlocksAtOnce)
    runPass(const Source* __restrict__ pair, const Pass pass, Batch batch, unsigned counterCount,
            Count* counters, double* pieceSums) {
  extern __shared__ uint32_t blockCounters[];
  for (unsigned at = threadIdx.x; at < counterCount; at += kThreadsPerBlock) blockCounters[at] = 0;
  __syncthreads();

  const Range pieces = batch.pieces();
  const uint64_t warp = threadInGrid() / kWarpSize;
  const unsigned lane = threadIdx.x % kWarpSize;
  if (warp < pieces.size()) {
    double sums[Recorder<Pass>::kMostSums] = {};
    recordLane(pair, pass, batch.trialsOf(pieces.begin + warp), lane, blockCounters, sums);
    for (int at = 0; at < pass.sumCount(); ++at) {
      double sum = sums[at];
      for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0U, sum, distance);
      }
      if (lane == 0) pieceSums[warp * pass.sumCount() + at] = sum;
    }
  }
  __syncthreads();

  for (unsigned at = threadIdx.x; at < counterCount; at += kThreadsPerBlock) {
    if (blockCounters[at] != 0) atomicAdd(&counters[at], Count{blockCounters[at]});
  }
}

}  // namespace outcomes
}  // namespace mc
