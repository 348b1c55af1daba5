// The reducers of `make outcomes` on a GPU: the host's side of the kernel.
#pragma once

#include <memory>

#include "../../../helper_cuda.h"
#include "reduce_kernel.cuh"
#include "serve.h"

namespace mc {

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
    return {firstOf<uint64_t>(counters_, reducer.counterCount()),
            firstOf<double>(*pieceSums_, batch.pieces().size() * reducer.sumCount())};
  }

 private:
  template <typename Reducer>
  PartialSums runAny(const Reducer& reducer, Batch batch) {
    prepare(reducer, batch);
    launch(reducer, batch);
    return download(reducer, batch);
  }

  template <typename OnHost, typename OnDevice>
  static std::vector<OnHost> firstOf(const DeviceArray<OnDevice>& array, uint64_t count) {
    static_assert(sizeof(OnHost) == sizeof(OnDevice), "only the types' names may differ");
    std::vector<OnHost> items(count);
    CUDA_CHECK(
        cudaMemcpy(items.data(), array.data(), count * sizeof(OnHost), cudaMemcpyDeviceToHost));
    return items;
  }

  DeviceArray<Sequence> sequences_{uint64_t{2} * kReplicates};
  DeviceArray<Count> counters_{kMaxCounters};
  std::unique_ptr<DeviceArray<double>> pieceSums_{new DeviceArray<double>(1)};
};

}  // namespace mc
