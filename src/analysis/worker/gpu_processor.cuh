// `make outcomes` on a GPU: what is done with a trial for each reducer, the kernel, and its launch.
//
// A block keeps its counters in shared memory, where adding one is a single instruction, and a
// thread keeps its sums in registers. Nothing else leaves the multiprocessor until a piece is done.
//
// So instruction issue is the limit. For the snowball on an H100 the tally takes 126 instructions a
// trial to `fused`'s 55: it also divides, finds seven counters and adds to them, and keeps four
// sums. At 33 T instructions a second, that allows 265 G trials/s at the very most.
#pragma once

#include <memory>

#include "../../../helper_cuda.h"
#include "../../timing/gpu/grid.cuh"
#include "../sequence.h"
#include "serve.h"

namespace mc {

static_assert(kLanes == kWarpSize, "a warp takes a piece");
constexpr unsigned kReduceBlockSize = 256;
constexpr int kLeastBlocksAtOnce = kIsLightTrial ? 4 : 1;  // a heavy trial needs the registers more

template <typename Reducer>
struct Recorder;

template <>
struct Recorder<RankReducer> {
  static constexpr int kMostSums = 1;  // none, but an array may not be empty
  static constexpr int kUnrolledSteps = 1;

  __device__ static void record(const RankReducer& reducer, const Uniforms& a,
                                const Uniforms& /*b*/, uint32_t* counters, double* /*sums*/) {
    const uint32_t key = keyOf(outcomeOf(valuesOf(a)).value());
    int found = -1;
#pragma unroll
    for (int window = 0; window < RankReducer::kMaxWindows; ++window) {
      if (reducer.isIn(window, key)) found = window;
    }
    if (found >= 0) atomicAdd(&counters[reducer.counterOf(found, key)], 1U);
  }
};

template <>
struct Recorder<TallyReducer> {
  static constexpr int kMostSums = TallyReducer::kPowers;
  static constexpr int kUnrolledSteps = kIsLightTrial ? 8 : 1;  // 32 overflow the instruction cache

  // Worked in bytes, the address of a band's counter is a shift, a logical operation and a sum.
  __device__ static void addOne(uint32_t* counters, unsigned slot, bool hit) {
    constexpr unsigned kBytesOfAHit = counterOfSlot(0, true) * sizeof(uint32_t);
    constexpr unsigned kBytesOfASlot = counterOfSlot(1, false) * sizeof(uint32_t);
    const unsigned offset = slot * kBytesOfASlot | (hit ? kBytesOfAHit : 0);
    atomicAdd(reinterpret_cast<uint32_t*>(reinterpret_cast<char*>(counters) + offset), 1U);
  }

  __device__ static void record(const TallyReducer& reducer, Uniforms a, const Uniforms& /*b*/,
                                uint32_t* counters, double* sums) {
    const Outcome outcome = outcomeOf(valuesOf(a, &a));
    reducer.addPowers(outcome.value(), sums, 1);
    addOne(counters, reducer.axis.slotOf(outcome.value()), outcome.hit());
    if (isAccident(outcome.value()))
      addOne(counters, kSlotAccidents,
             countOf(kNanHit, marksOf(outcome.value(), outcome.hit())) != 0);
#pragma unroll
    for (int dimension = 0; dimension != (kHasHit ? kDimensionCount : 0); ++dimension) {
      addOne(&counters[counterOfSlot(slotOfBand(dimension, 0), false)],
             bandOfStratum(bitsOfFloat(a.midpoint[dimension])), outcome.hit());
    }
  }
};

template <>
struct Recorder<PairReducer> {
  static constexpr int kMostSums = PairReducer::firstSumOf(kDeclarationCount);
  static constexpr int kUnrolledSteps = 1;

  __device__ static double quantity(const PairReducer& reducer, const Values& values) {
    const Outcome outcome = outcomeOf(values);
    return reducer.quantity(outcome.value(), outcome.hit());
  }

  __device__ static void record(const PairReducer& reducer, const Uniforms& uniformsOfA,
                                const Uniforms& uniformsOfB, uint32_t* /*counters*/, double* sums) {
    const Values a = valuesOf(uniformsOfA);
    const Values b = valuesOf(uniformsOfB);
    const double ofA = quantity(reducer, a);
    const double ofB = quantity(reducer, b);
    PairReducer::addPair(ofA, ofB, sums, 1);
#pragma unroll 1
    for (int factor = 0; factor < reducer.factors; ++factor) {
      Values mixed;
#pragma unroll
      for (int input = 0; input < kInputCount; ++input) {
        mixed.at[input] = reducer.factorOf[input] == factor ? b.at[input] : a.at[input];
      }
      PairReducer::addFactor(ofA, ofB, quantity(reducer, mixed),
                             &sums[PairReducer::firstSumOf(factor)], 1);
    }
  }
};

constexpr uint32_t kEveryStep = ~0U;

// A bit for each of the subsequence's trials that is among `trials`.
__device__ __forceinline__ uint32_t stepsAmong(Range trials, uint64_t subsequence) {
  const auto stepsBefore = [subsequence](uint64_t trial) -> uint32_t {
    const uint64_t itsSubsequence = trial / kTrialsPerSubsequence;
    return itsSubsequence > subsequence   ? kEveryStep
           : itsSubsequence < subsequence ? 0
                                          : (1U << trial % kTrialsPerSubsequence) - 1;
  };
  return stepsBefore(trials.end) & ~stepsBefore(trials.begin);
}

// The compiler drops B for the reducers that do not use it.
template <int UnrolledSteps, typename Sequence, typename Reducer>
__device__ __forceinline__ void recordSubsequence(const Sequence* pair, const Reducer& reducer,
                                                  uint64_t subsequence, uint32_t steps,
                                                  uint32_t* counters, double* sums) {
  typename Sequence::Cursor cursorOfA(pair[0], subsequence);
  typename Sequence::Cursor cursorOfB(pair[1], subsequence);
#pragma unroll UnrolledSteps
  for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
    const Uniforms a = cursorOfA.next(step);
    const Uniforms b = cursorOfB.next(step);
    if (steps == kEveryStep || (steps >> step & 1) != 0)
      Recorder<Reducer>::record(reducer, a, b, counters, sums);
  }
}

// One lane's share of a piece. Where it pays, whole subsequences get code of their own, with no
// tests.
template <typename Sequence, typename Reducer>
__device__ __forceinline__ void recordLane(const Sequence* pair, const Reducer& reducer,
                                           Range trials, unsigned lane, uint32_t* counters,
                                           double* sums) {
  constexpr int kUnrolledSteps = Recorder<Reducer>::kUnrolledSteps;
  for (uint64_t subsequence = trials.begin / kTrialsPerGroup * kSubsequencesPerGroup + lane;
       subsequence * kTrialsPerSubsequence < trials.end; subsequence += kLanes) {
    const uint32_t steps = stepsAmong(trials, subsequence);
    if (kUnrolledSteps > 1 && steps == kEveryStep) {
      recordSubsequence<kUnrolledSteps>(pair, reducer, subsequence, kEveryStep, counters, sums);
    } else {
      recordSubsequence<1>(pair, reducer, subsequence, steps, counters, sums);
    }
  }
}

// Takes a warp for each piece, and 4 bytes of shared memory for each counter.
template <typename Sequence, typename Reducer>
__global__ void __launch_bounds__(kReduceBlockSize, kLeastBlocksAtOnce)
    reduce(const Sequence* __restrict__ pair, const Reducer reducer, Batch batch,
           unsigned counterCount, Count* counters, double* pieceSums) {
  extern __shared__ uint32_t blockCounters[];
  for (unsigned at = threadIdx.x; at < counterCount; at += kReduceBlockSize) blockCounters[at] = 0;
  __syncthreads();

  const Range pieces = batch.pieces();
  const uint64_t warp = threadInGrid() / kWarpSize;
  const unsigned lane = threadIdx.x % kWarpSize;
  if (warp < pieces.size()) {
    double sums[Recorder<Reducer>::kMostSums] = {};
    recordLane(pair, reducer, batch.trialsOf(pieces.begin + warp), lane, blockCounters, sums);
    for (int at = 0; at < reducer.sumCount(); ++at) {
      double sum = sums[at];
      for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
        sum += __shfl_down_sync(~0U, sum, distance);
      }
      if (lane == 0) pieceSums[warp * reducer.sumCount() + at] = sum;
    }
  }
  __syncthreads();

  for (unsigned at = threadIdx.x; at < counterCount; at += kReduceBlockSize) {
    if (blockCounters[at] != 0) atomicAdd(&counters[at], Count{blockCounters[at]});
  }
}

template <typename Sequence>
class GpuProcessor final : public Processor {
 public:
  explicit GpuProcessor(uint64_t seed) { sequences_.upload(sequencesOf<Sequence>(seed).data()); }

  uint64_t piecesAtOnce() const override { return residentThreads() / kWarpSize; }

  PartialSums run(const Task& task) override {
    if (task.has<RankReducer>()) return runAny(task.reducer<RankReducer>(), task.batch);
    if (task.has<TallyReducer>()) return runAny(task.reducer<TallyReducer>(), task.batch);
    return runAny(task.reducer<PairReducer>(), task.batch);
  }

  // The steps of `run`, for a timer to take apart.
  template <typename Reducer>
  void prepare(const Reducer& reducer, Batch batch) {
    const uint64_t sums = batch.pieces().size() * reducer.sumCount();
    if (sums > pieceSums_->size()) pieceSums_.reset(new DeviceArray<double>(sums));
    counters_.fillBytes(0);
  }

  template <typename Reducer>
  void launch(const Reducer& reducer, Batch batch) {
    const uint64_t blocks = divideRoundingUp(batch.pieces().size() * kWarpSize, kReduceBlockSize);
    const Sequence* pair = sequences_.data() + sequenceOf(batch.replicate, Side::A);
    const unsigned counterCount = reducer.counterCount();
    reduce<<<static_cast<unsigned>(blocks), kReduceBlockSize, counterCount * sizeof(uint32_t)>>>(
        pair, reducer, batch, counterCount, counters_.data(), pieceSums_->data());
    CUDA_CHECK_LAUNCH();
  }

  template <typename Reducer>
  PartialSums download(const Reducer& reducer, Batch batch) const {
    PartialSums result = {std::vector<uint64_t>(reducer.counterCount()),
                          std::vector<double>(batch.pieces().size() * reducer.sumCount())};
    counters_.download(result.counters.data(), result.counters.size());
    pieceSums_->download(result.pieceSums.data(), result.pieceSums.size());
    return result;
  }

 private:
  template <typename Reducer>
  PartialSums runAny(const Reducer& reducer, Batch batch) {
    prepare(reducer, batch);
    launch(reducer, batch);
    return download(reducer, batch);
  }

  DeviceArray<Sequence> sequences_{uint64_t{2} * kReplicates};
  DeviceArray<Count> counters_{kMaxCounters};
  std::unique_ptr<DeviceArray<double>> pieceSums_{new DeviceArray<double>(1)};
};

}  // namespace mc
