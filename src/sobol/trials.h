// Sobol points as the scenario's trials: a dimension for each random input.
#pragma once

#include "../trial/trial.h"
#include "net.h"

namespace mc {

static_assert(2 * kMaxInputs <= kSobolDimensions, "every input needs its direction numbers");

constexpr int kCellCount = sizeof(Cells::midpoint) / sizeof(float);

// Each coordinate is kept as the bits of its cell's midpoint, so a step is one XOR an input and the
// result is a float at once.
struct alignas(16) SobolPoint {
  uint32_t at[kCellCount];
};

struct SobolTrials : Net<SobolPoint> {
  uint32_t tailKey;

  // `code` is the Gray code of the point's index.
  PORTABLE Cells cellsOf(const SobolPoint& point, uint64_t code) const {
    Cells cells;
    MC_UNROLL
    for (int field = 0; field < kCellCount; ++field) {
      cells.midpoint[field] = floatFromBits(point.at[field]);
    }
    cells.tailWord = tailWordOf(tailKey, code);
    return cells;
  }

  PORTABLE Cells cellsAt(const SobolPoint& point, uint64_t index) const {
    return cellsOf(point, grayCode(index));
  }
};

namespace detail {

constexpr bool isAngle(const char* unit) {
  return sameName(unit, "degrees") || sameName(unit, "radians");
}

constexpr int fieldOfFirstAngle(int from = 0) {
  return from == kDeclarationCount ? 0
         : isAngle(kDeclarations.at[from].unit) && inForce(from).shape != Shape::Fixed
             ? firstFieldOf(from)
             : fieldOfFirstAngle(from + 1);
}

}  // namespace detail

// The first dimension is the index's bits in reverse, so bits 21 and up never move it to another
// cell. A walk over those need work out only once what depends on that input alone. So it goes to
// the first angle, whose sine and cosine are dear, or else to the first input.
constexpr int kSteadyField = detail::fieldOfFirstAngle();

// The inputs take dimensions from `firstDimension` on.
inline SobolTrials makeSobolTrials(uint64_t seed, int replicate, int firstDimension = 0) {
  const auto midpointBits = [](uint32_t fraction) {
    return bitsOfFloat(midpointOf(fraction >> (32 - kFieldBits)));
  };
  SobolTrials trials = {};
  for (int field = 0; field < kCellCount; ++field) {
    const int place = field == kSteadyField ? 0 : field < kSteadyField ? field + 1 : field;
    const SobolDimension dimension = scrambledDimension(seed, replicate, firstDimension + place);
    trials.origin.at[field] = midpointBits(dimension.origin);
    for (int bit = 0; bit < kIndexBits; ++bit) {
      trials.direction[bit].at[field] = midpointBits(dimension.direction[bit]) ^ midpointBits(0);
    }
  }
  trials.tailKey = spareRandomWord(seed, replicate, firstDimension);
  return trials;
}

}  // namespace mc
