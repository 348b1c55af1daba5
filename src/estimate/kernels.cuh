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
// Each point from nothing: some 25 bits to look at, so ten times the trial's own work. It takes
// only what does not fill the kernel below.
static __global__ void __launch_bounds__(kSobolBlockSize)
    sobolByIndex(const SobolTrials* __restrict__ net, Range points, Count* total) {
  const uint64_t index = points.begin + threadInGrid();
  const bool hit = index < points.end && isHit(net->cellsAt(net->pointAt(index), index));
  addBlockSum<kSobolBlockSize>(hit, total);
}

// ---- sobol: one XOR an input --------------------------------------------------------------------
//
// Lay the points out in rows of 2^21: the code's low bits are the column, and the rest the row. A
// thread walks down a column. From row to row one bit changes, so an input costs one XOR. And no
// bit of the row moves the first dimension, so the angle, its sine and its cosine leave the loop.
//
// That leaves 17 instructions a trial: 5 XORs, 5 to scale those inputs, and 7 to test and count.
// The GPU can issue 33 T a second, so 1,970 G trials/s at the very most.
constexpr int kColumnBits = kFieldBits;
constexpr uint32_t kColumns = 1 << kColumnBits;
constexpr uint32_t kRowsPerBand = 32;

// The sum over the grid's columns, and over the rows of `bands`.
static __global__ void __launch_bounds__(kSobolBlockSize)
    sobol(const SobolTrials* __restrict__ net, Range bands, Count* total) {
  const uint64_t column = threadInGrid();
  SobolPoint point = net->origin;
  net->move(grayCode(bands.begin * kRowsPerBand) << kColumnBits | column, point);
  const uint32_t steady = point.at[kSteadyField];

  Count hits = 0;
  for (uint64_t band = bands.begin; band < bands.end; ++band) {
    float bandHits = 0;        // exact, and the XORs already keep the integer units busy
#pragma unroll kStepsToUnroll  // all but the last step then know their direction: it is in
                               // registers
    for (uint32_t step = 0; step < kRowsPerBand; ++step) {
      const uint64_t row = band * kRowsPerBand + step;
      if (isHit(net->cellsOf(point, grayCode(row) << kColumnBits | column))) bandHits += 1;
      moveBy(net->direction[kColumnBits + bitFlippedAfter(step + 1 < kRowsPerBand ? step : row)],
             point);
      point.at[kSteadyField] = steady;  // as it was, but the compiler cannot know that
    }
    hits += static_cast<uint32_t>(bandHits);
  }
  addBlockSum<kSobolBlockSize>(hits, total);
}

}  // namespace mc
