// HitReducer on the CPU.
#pragma once

#include "../sequence.h"
#include "serve.h"

namespace mc {

enum class Counting { Fastest, InOrder };

template <typename Sequence>
class CpuCounter final : public Processor {
 public:
  CpuCounter(Cpu cpu, uint64_t seed, Counting counting = Counting::Fastest)
      : cpu_(cpu), sequences_(sequencesOf<Sequence>(seed)), counting_(counting) {}

  PartialSums run(const Task& task) override {
    const uint32_t replicates = task.reducer<HitReducer>().replicates;
    PartialSums result = {std::vector<uint64_t>(uint64_t{kKinds} * replicates), {}};
    for (uint32_t replicate = 0; replicate < replicates; ++replicate) {
      const Sequence& sequence = sequences_[sequenceOf(replicate, Side::A)];
      const Range points = pointsOf(replicate, replicates, task.batch.trials);
      AccidentCounter accidents;
      const uint64_t hits = counting_ == Counting::Fastest
                                ? countOnCpu(cpu_, sequence, points, accidents)
                                : countInOrder(cpu_, sequence, points, accidents);
      accidents.addTo(result.counters, replicate, hits);
    }
    return result;
  }

 private:
  Cpu cpu_;
  std::vector<Sequence> sequences_;
  Counting counting_;
};

}  // namespace mc
