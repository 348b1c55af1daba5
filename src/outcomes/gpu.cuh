// The GPU's processor: the host's side of the kernel.
#pragma once

#include <memory>

#include "../../helper_cuda.h"
#include "kernel.cuh"

namespace mc {
namespace outcomes {

template <typename Source>
class GpuProcessor final : public Processor {
 public:
  explicit GpuProcessor(uint64_t seed) { sources_.upload(sourcesOf<Source>(seed).data()); }

  uint64_t piecesAtOnce() const override { return residentThreads() / kWarpSize; }
  BatchResult run(const RankPass& pass, Batch batch) override { return runAny(pass, batch); }
  BatchResult run(const TallyPass& pass, Batch batch) override { return runAny(pass, batch); }
  BatchResult run(const PairPass& pass, Batch batch) override { return runAny(pass, batch); }

  // The steps of a run, for a timer to take apart.
  template <typename Pass>
  void prepare(const Pass& pass, Batch batch) {
    const uint64_t sums = batch.pieces().size() * pass.sumCount();
    if (sums > pieceSums_->size()) pieceSums_.reset(new DeviceArray<double>(sums));
    counters_.fillBytes(0);
  }

  template <typename Pass>
  void launch(const Pass& pass, Batch batch) {
    const uint64_t blocks = divideRoundingUp(batch.pieces().size() * kWarpSize, kThreadsPerBlock);
    const Source* pair = sources_.data() + sequenceOf(batch.replicate, Side::TrialA);
    const unsigned counterCount = pass.counterCount();
    runPass<<<static_cast<unsigned>(blocks), kThreadsPerBlock, counterCount * sizeof(uint32_t)>>>(
        pair, pass, batch, counterCount, counters_.data(), pieceSums_->data());
    CUDA_CHECK_LAUNCH();
  }

  template <typename Pass>
  BatchResult download(const Pass& pass, Batch batch) const {
    return {firstOf<uint64_t>(counters_, pass.counterCount()),
            firstOf<double>(*pieceSums_, batch.pieces().size() * pass.sumCount())};
  }

 private:
  template <typename Pass>
  BatchResult runAny(const Pass& pass, Batch batch) {
    prepare(pass, batch);
    launch(pass, batch);
    return download(pass, batch);
  }

  template <typename OnHost, typename OnDevice>
  static std::vector<OnHost> firstOf(const DeviceArray<OnDevice>& array, uint64_t count) {
    static_assert(sizeof(OnHost) == sizeof(OnDevice), "only the types' names may differ");
    std::vector<OnHost> items(count);
    CUDA_CHECK(
        cudaMemcpy(items.data(), array.data(), count * sizeof(OnHost), cudaMemcpyDeviceToHost));
    return items;
  }

  DeviceArray<Source> sources_{uint64_t{2} * kReplicates};
  DeviceArray<Count> counters_{kMaxCounters};
  std::unique_ptr<DeviceArray<double>> pieceSums_{new DeviceArray<double>(1)};
};

}  // namespace outcomes
}  // namespace mc
