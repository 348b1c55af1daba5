// HitReducer on a GPU. The kernel is montecarlo.cu's `fused`, with any method's own trials.
#pragma once

#include <algorithm>

#include "../../../helper_cuda.h"
#include "../../timing/gpu/grid.cuh"
#include "cpu_counter.h"

namespace mc {

constexpr unsigned kCountBlockSize = 128;

template <typename Sequence>
__global__ void __launch_bounds__(kCountBlockSize)
    countHits(const Sequence* __restrict__ sequence, Range subsequences, Count* total) {
  Count hits = 0;
  for (uint64_t at = subsequences.begin + threadInGrid(); at < subsequences.end;
       at += threadsInGrid()) {
    typename Sequence::Cursor cursor(*sequence, at);
    float itsHits = 0;
#pragma unroll kStepsToUnroll
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
      if (isHit(cursor.next(step))) itsHits += 1;
    }
    hits += static_cast<uint32_t>(itsHits);
  }
  addBlockSum<kCountBlockSize>(hits, total);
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
                  totals_.data() + replicate);
    }
  }

  // The host adds the few trials that fill no subsequence.
  PartialSums download(const Task& task) const {
    Count totals[kReplicates];
    totals_.download(totals);
    PartialSums result;
    for (uint32_t replicate = 0; replicate < task.reducer<HitReducer>().replicates; ++replicate) {
      const Cut cut = subsequencesOf(task, replicate);
      const auto count = [&](Range end) {
        return countInOrder(cpuWith(1), *sequence(replicate).onHost, end);
      };
      result.counters.push_back(totals[replicate] + count(cut.before) + count(cut.after));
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
  DeviceArray<Count> totals_{kReplicates};
  CpuCounter<Sequence> host_;
};

}  // namespace mc
