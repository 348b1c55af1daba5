// HitReducer on a GPU.
#pragma once

#include "../count_kernel.cuh"
#include "cpu_counter.h"

namespace mc {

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
