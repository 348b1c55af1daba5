// Counts the hits among Sobol points for one XOR an input. sobol.h includes this for a GPU.
//
// A point is the XOR of a direction for each set bit of its index's Gray code, so there is no RNG
// to run. The arithmetic in the comments is for the snowball on an H100.
#pragma once

#include <algorithm>

#include "../../scenario/reference.h"
#include "../worker/gpu_counter.cuh"

namespace mc {
namespace sobol {

// Lay the points out in rows of 2^21: a code's low bits are the column, and the rest the row. A
// thread walks down a column. From row to row one bit changes, so an input costs one XOR. And no
// bit of the row moves the first dimension, so the angle, its sine and its cosine leave the loop.
//
// That leaves 18 instructions a trial: 5 XORs, 5 to scale those inputs, and 8 to test and count.
// The GPU can issue 33 T a second, so 1,860 G trials/s at the very most. But they read some 33
// registers, and a cycle brings only one from each of two banks, so it reaches five sixths of that.
constexpr int kColumnBits = kStratumBits;
constexpr uint32_t kColumns = 1 << kColumnBits;

// The loop is written out for a stripe of rows. A heavy trial would gain nothing by that.
constexpr int kStripeBits = kIsLightTrial ? 5 : 0;
constexpr uint32_t kRowsPerStripe = 1 << kStripeBits;

PORTABLE uint64_t codeOf(uint64_t row, uint32_t column) {
  return grayCode(row) << kColumnBits | column;
}

// As arguments, the directions can go to the registers that a warp shares, which spares those
// reads.
struct ColumnWalk {
  SobolPoint first;                          // column 0 of the first row
  SobolPoint withinStripe[kStripeBits + 1];  // one to spare: an array may not be empty
  Range stripes;
};

static __device__ __noinline__ uint32_t marksInStripe(const SobolNet* net, uint64_t stripe,
                                                      uint32_t column) {
  uint32_t marks = 0;
#pragma unroll 1
  for (uint32_t step = 0; step < kRowsPerStripe; ++step) {
    const uint64_t code = codeOf(stripe * kRowsPerStripe + step, column);
    marks += marksOf(valuesOf(net->uniformsOf(net->pointWith(code), code)));
  }
  return marks;
}

// The sum over the rows of those stripes, in as many columns as the grid has threads.
static __global__ void __launch_bounds__(kCountBlockSize)
    countInColumns(const SobolNet* __restrict__ net, ColumnWalk walk, Count* total) {
  const auto column = static_cast<uint32_t>(threadInGrid());
  SobolPoint point = walk.first;
#pragma unroll kStepsToUnroll
  for (int bit = 0; bit < kColumnBits; ++bit) {
    if ((column >> bit & 1) != 0) moveBy(net->direction[bit], point);
  }
  const uint32_t steady = point.at[kSteadyDimension];

  Count hits = 0;
  for (uint64_t stripe = walk.stripes.begin; stripe < walk.stripes.end; ++stripe) {
    QuickCount few;
#pragma unroll
    for (uint32_t step = 0; step < kRowsPerStripe; ++step) {
      if (step > 0) moveBy(walk.withinStripe[bitFlippedAfter(step - 1)], point);
      point.at[kSteadyDimension] = steady;  // as it was, but the compiler cannot know that
      few.add(net->uniformsOf(point, codeOf(stripe * kRowsPerStripe + step, column)));
    }
    hits += static_cast<uint32_t>(few.hits);
    if (!isFinite(few.alarm)) addAccidents(marksInStripe(net, stripe, column), total);
    moveBy(net->direction[kColumnBits + kStripeBits + bitFlippedAfter(stripe)], point);
  }
  addBlockSum<kCountBlockSize>(hits, total);
}

inline void launchStripes(OnBoth<Sequence> sequence, Range stripes, uint32_t columns,
                          Count* total) {
  if (stripes.size() == 0) return;
  const SobolNet& net = sequence.onHost->net;
  ColumnWalk walk = {net.pointWith(codeOf(stripes.begin * kRowsPerStripe, 0)), {}, stripes};
  std::copy_n(net.direction + kColumnBits, kStripeBits, walk.withinStripe);
  countInColumns<<<columns / kCountBlockSize, kCountBlockSize>>>(&sequence.onDevice->net, walk,
                                                                 total);
  CUDA_CHECK_LAUNCH();
}

inline void launchCount(OnBoth<Sequence> sequence, Range subsequences, Count* total) {
  const Cut cut =
      cutAtMultiples(subsequences, uint64_t{kRowsPerStripe} * kColumns / kTrialsPerSubsequence);
  launchCountHits(sequence.onDevice, cut.before, total);
  launchStripes(sequence, cut.whole, kColumns, total);
  launchCountHits(sequence.onDevice, cut.after, total);
}

// One stripe is already more than the host should repeat, so it repeats some columns of a few.
inline void checkOwnKernel(OnBoth<Sequence> sequence) {
  const Range stripes = {1, 5};
  const uint32_t columns = 8 * kCountBlockSize;
  DeviceArray<Count> total(kKinds);
  total.fillBytes(0);
  launchStripes(sequence, stripes, columns, total.data());
  Count hits = 0;
  total.download(&hits, 1);

  const SobolNet& net = sequence.onHost->net;
  uint64_t hostHits = 0;
  for (uint64_t row = stripes.begin * kRowsPerStripe; row < stripes.end * kRowsPerStripe; ++row) {
    for (uint32_t column = 0; column < columns; ++column) {
      hostHits += isHit(net.uniformsOf(net.pointWith(codeOf(row, column)), codeOf(row, column)));
    }
  }
  requireHostCount(hits, hostHits, stripes.size() * kRowsPerStripe * columns);
}

}  // namespace sobol
}  // namespace mc
