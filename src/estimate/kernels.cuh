// Two kernels that count the hits among one replicate's Sobol points.
//
// A point is the XOR of a direction for each set bit of its index's Gray code (src/sobol), so there
// is no generator to run. The arithmetic in the comments is for the snowball on an H100.
#pragma once

#include "../gpu/grid.cuh"
#include "../sobol/trials.h"

namespace mc {

constexpr unsigned kSobolBlockSize = 128;

// ---- sobolByIndex: the definition ---------------------------------------------------------------
//
// Each point from nothing: some 25 bits to look at, so over ten times the work below. It takes
// only what does not fill that kernel.
static __global__ void __launch_bounds__(kSobolBlockSize)
    sobolByIndex(const SobolTrials* __restrict__ net, Range points, Count* total) {
  const uint64_t index = points.begin + threadInGrid();
  const bool hit = index < points.end && isHit(net->cellsAt(net->pointAt(index), index));
  addBlockSum<kSobolBlockSize>(hit, total);
}

// ---- sobol: one XOR an input --------------------------------------------------------------------
//
// Lay the points out in rows of 2^21: a code's low bits are the column, and the rest the row. A
// thread walks down a column. From row to row one bit changes, so an input costs one XOR. And no
// bit of the row moves the first dimension, so the angle, its sine and its cosine leave the loop.
//
// That leaves 17 instructions a trial: 5 XORs, 5 to scale those inputs, and 7 to test and count.
// The GPU can issue 33 T a second, so 1,970 G trials/s at the very most. But they read some 33
// registers, and a cycle brings only one from each of two banks, so it reaches five sixths of that.
constexpr int kColumnBits = kFieldBits;
constexpr uint32_t kColumns = 1 << kColumnBits;

// The loop is written out for a band of rows. A heavy trial would gain nothing by that.
constexpr int kBandBits = kIsLightTrial ? 5 : 0;
constexpr uint32_t kRowsPerBand = 1 << kBandBits;

PORTABLE uint64_t codeOf(uint64_t row, uint32_t column) {
  return grayCode(row) << kColumnBits | column;
}

// As arguments, the directions can go to the registers that a warp shares, which spares those
// reads.
struct Walk {
  SobolPoint first;                      // column 0 of the first row
  SobolPoint withinBand[kBandBits + 1];  // one to spare: an array may not be empty
  Range bands;
};

// The sum over the rows of those bands, in as many columns as the grid has threads.
static __global__ void __launch_bounds__(kSobolBlockSize)
    sobol(const SobolTrials* __restrict__ net, Walk walk, Count* total) {
  const auto column = static_cast<uint32_t>(threadInGrid());
  SobolPoint point = walk.first;
#pragma unroll kStepsToUnroll
  for (int bit = 0; bit < kColumnBits; ++bit) {
    if ((column >> bit & 1) != 0) moveBy(net->direction[bit], point);
  }
  const uint32_t steady = point.at[kSteadyField];

  Count hits = 0;
  for (uint64_t band = walk.bands.begin; band < walk.bands.end; ++band) {
    float bandHits = 0;  // exact, and the XORs already keep the integer units busy
#pragma unroll
    for (uint32_t step = 0; step < kRowsPerBand; ++step) {
      if (step > 0) moveBy(walk.withinBand[bitFlippedAfter(step - 1)], point);
      point.at[kSteadyField] = steady;  // as it was, but the compiler cannot know that
      if (isHit(net->cellsOf(point, codeOf(band * kRowsPerBand + step, column)))) bandHits += 1;
    }
    hits += static_cast<uint32_t>(bandHits);
    moveBy(net->direction[kColumnBits + kBandBits + bitFlippedAfter(band)], point);
  }
  addBlockSum<kSobolBlockSize>(hits, total);
}

}  // namespace mc
