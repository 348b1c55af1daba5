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
constexpr int kBandBits = 5;
constexpr uint32_t kRowsPerBand = 1 << kBandBits;
constexpr uint64_t kPointsPerBand = uint64_t{kRowsPerBand} * kColumns;
static_assert(kIndexBits - kColumnBits - kBandBits < 32, "a band's number fits 32 bits");

// The sum over the grid's columns, and over the rows of `bands`. `point` is the first of those.
// Asking for only 4 blocks at once leaves registers for all the directions; each thread has enough
// independent work to fill the gaps.
static __global__ void __launch_bounds__(kSobolBlockSize, 4)
    sobol(const SobolTrials* __restrict__ net, SobolPoint point, Range bands, Count* total) {
  const auto column = static_cast<uint32_t>(threadInGrid());
#pragma unroll kStepsToUnroll
  for (int bit = 0; bit < kColumnBits; ++bit) {
    if ((column >> bit & 1) != 0) moveBy(net->direction[bit], point);
  }
  const uint32_t steady = point.at[kSteadyField];

  Count hits = 0;
  for (auto band = static_cast<uint32_t>(bands.begin); band != static_cast<uint32_t>(bands.end);
       ++band) {
    float bandHits = 0;        // exact, and the XORs already keep the integer units busy
#pragma unroll kStepsToUnroll  // each step but the last then finds its direction in registers
    for (uint32_t step = 0; step < kRowsPerBand; ++step) {
      const uint64_t row = uint64_t{band} * kRowsPerBand + step;
      if (isHit(net->cellsOf(point, grayCode(row) << kColumnBits | column))) bandHits += 1;
      const int bit =
          step + 1 < kRowsPerBand ? bitFlippedAfter(step) : kBandBits + bitFlippedAfter(band);
      moveBy(net->direction[kColumnBits + bit], point);
      point.at[kSteadyField] = steady;  // as it was, but the compiler cannot know that
    }
    hits += static_cast<uint32_t>(bandHits);
  }
  addBlockSum<kSobolBlockSize>(hits, total);
}

}  // namespace mc
