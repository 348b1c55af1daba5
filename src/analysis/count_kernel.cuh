// Counts any method's hits on a GPU. It is montecarlo.cu's `fused`, with the method's own trials.
#pragma once

#include <algorithm>

#include "../../helper_cuda.h"
#include "../timing/gpu/grid.cuh"
#include "sequence.h"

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

}  // namespace mc
