// HitReducer on a GPU. The kernel is montecarlo.cu's `fused`, with any method's own trials.
#pragma once

#include <algorithm>

#include "../../../helper_cuda.h"
#include "../../timing/gpu/grid.cuh"
#include "cpu_counter.h"

namespace mc {

constexpr unsigned kCountBlockSize = 128;

// A few trials. Looking at each for an accident would take five instructions. But a sum that has
// met one stays infinite or NaN, so it takes one to learn that they need a closer look.
struct QuickCount {
  float hits = 0;  // exact, and the integer units are the busier
  float alarm = 0;

  __device__ void add(const Uniforms& trial) {
    const Outcome outcome = outcomeOf(valuesOf(trial));
    if (outcome.hit()) hits += 1;
    alarm = outcome.addedTo(alarm);
  }
};

// `totals` has a counter for each Kind.
__device__ inline void addAccidents(uint32_t marks, Count* totals) {
  for (int kind = kNanHit; kind < kKinds; ++kind) {
    if (countOf(kind, marks) > 0) atomicAdd(&totals[kind], Count{countOf(kind, marks)});
  }
}

template <typename Sequence>
__device__ __noinline__ uint32_t marksIn(const Sequence* sequence, uint64_t subsequence) {
  typename Sequence::Cursor cursor(*sequence, subsequence);
  uint32_t marks = 0;
#pragma unroll 1
  for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step)
    marks += marksOf(valuesOf(cursor.next(step)));
  return marks;
}

template <typename Sequence>
__global__ void __launch_bounds__(kCountBlockSize)
    countHits(const Sequence* __restrict__ sequence, Range subsequences, Count* totals) {
  Count hits = 0;
  for (uint64_t at = subsequences.begin + threadInGrid(); at < subsequences.end;
       at += threadsInGrid()) {
    typename Sequence::Cursor cursor(*sequence, at);
    QuickCount few;
#pragma unroll kStepsToUnroll
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) few.add(cursor.next(step));
    hits += static_cast<uint32_t>(few.hits);
    if (!isFinite(few.alarm)) addAccidents(marksIn(sequence, at), totals);
  }
  addBlockSum<kCountBlockSize>(hits, totals);
}

template <typename Sequence>
void launchCountHits(const Sequence* onDevice, Range subsequences, Count* total) {
  if (subsequences.size() == 0) return;
  const uint64_t waves = 16;
  const uint64_t threads = std::min<uint64_t>(subsequences.size(), waves * residentThreads());
  const auto blocks = static_cast<unsigned>(divideRoundingUp(threads, kCountBlockSize));
  countHits<<<blocks, kCountBlockSize>>>(onDevice, subsequences, total);
  CUDA_CHECK_LAUNCH();
}

template <typename Sequence>
struct OnBoth {
  const Sequence* onHost;
  const Sequence* onDevice;
};

// A method with a faster kernel overloads both of these. The second is for a kernel that takes only
// more trials than the usual check has time for.
template <typename Sequence>
void launchCount(OnBoth<Sequence> sequence, Range subsequences, Count* total) {
  launchCountHits(sequence.onDevice, subsequences, total);
}

template <typename Sequence>
void checkOwnKernel(OnBoth<Sequence> /*sequence*/) {}

template <typename Sequence>
class GpuCounter final : public Processor {
 public:
  explicit GpuCounter(uint64_t seed)
      : onHost_(sequencesOf<Sequence>(seed)), host_(cpuWith(), seed) {
    onDevice_.upload(onHost_.data());
  }

  PartialSums run(const Task& task) override {
    reset();
    launch(task);
    return download(task);
  }

  void check(const Task& task) {
    requireSameStart(*this, host_, task);
    checkOwnKernel(sequence(0));
  }

  // The steps of `run`, for a timer to take apart.
  void reset() { totals_.fillBytes(0); }

  void launch(const Task& task) {
    for (uint32_t replicate = 0; replicate < task.reducer<HitReducer>().replicates; ++replicate) {
      launchCount(sequence(replicate), subsequencesOf(task, replicate).whole,
                  totals_.data() + uint64_t{kKinds} * replicate);
    }
  }

  // The host adds the few trials that fill no subsequence.
  PartialSums download(const Task& task) const {
    Count totals[kReplicates][kKinds];
    totals_.download(totals[0]);
    const uint32_t replicates = task.reducer<HitReducer>().replicates;
    PartialSums result = {std::vector<uint64_t>(uint64_t{kKinds} * replicates), {}};
    for (uint32_t replicate = 0; replicate < replicates; ++replicate) {
      const Cut cut = subsequencesOf(task, replicate);
      AccidentCounter accidents;
      accidents.nanHits = totals[replicate][kNanHit];
      accidents.doubtful = totals[replicate][kDoubtful];
      const auto count = [&](Range end) {
        return countInOrder(cpuWith(1), *sequence(replicate).onHost, end, accidents);
      };
      accidents.addTo(result.counters, replicate,
                      totals[replicate][kHit] + count(cut.before) + count(cut.after));
    }
    return result;
  }

 private:
  static Cut subsequencesOf(const Task& task, uint32_t replicate) {
    const Range points =
        pointsOf(replicate, task.reducer<HitReducer>().replicates, task.batch.trials);
    return cutAtMultiples(points, kTrialsPerSubsequence);
  }

  OnBoth<Sequence> sequence(uint32_t replicate) const {
    const uint64_t at = sequenceOf(replicate, Side::A);
    return {&onHost_[at], onDevice_.data() + at};
  }

  std::vector<Sequence> onHost_;
  DeviceArray<Sequence> onDevice_{onHost_.size()};
  DeviceArray<Count> totals_{uint64_t{kKinds} * kReplicates};
  CpuCounter<Sequence> host_;
};

}  // namespace mc
