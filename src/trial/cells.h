// What a sampler gives each random input: one of 2^21 equally likely cells, and for a draw in the
// outer cells of a distribution with tails, further bits that place it within its cell.
#pragma once

#include "generators.h"
#include "maths.h"

namespace mc {

constexpr int kFieldBits = 21;

// At each end. The first cell left whole is 1/1024 as likely as all that lies beyond it.
constexpr int kOuterCells = 1024;

// A cell travels as the midpoint of one of 2^21 equal parts of 1 to 1.5. Its number goes straight
// into a float's mantissa, which saves a conversion; the lowest bit, always set, is the half cell.
constexpr uint32_t kCellMask = ((1U << kFieldBits) - 1) << 1;
constexpr uint32_t kFirstMidpoint = 0x3F800001;

PORTABLE float midpointOf(uint32_t cell) { return floatFromBits(kFirstMidpoint | cell << 1); }

// A trial's tail word, from one random word that many trials share and the trial's number.
PORTABLE uint32_t tailWordOf(uint32_t random, uint64_t trial) {
  return random + static_cast<uint32_t>(trial) * 0x9E3779B9 +
         static_cast<uint32_t>(trial >> 32) * 0xD2511F53;
}

// One tail word serves all the inputs of a trial, mixed differently for each.
PORTABLE uint32_t furtherBitsOf(uint32_t tailWord, int field) {
  return mixBits(tailWord + static_cast<uint32_t>(field) * 0xBB67AE85);
}

// Where a draw falls in its distribution. Whichever of the two shares is small is accurate.
struct Place {
  float midpoint;  // of its cell
  float below;
  float above;
};

// An outer cell is cut in 2^30 parts, so the smallest share is 2^-52, or 2e-16.
PORTABLE Place placeOf(float midpoint, uint32_t furtherBits) {
  constexpr float kHalfCell = 0.5F / (1 << kFieldBits);
  constexpr float kHalfPart = kHalfCell / static_cast<float>(1 << 30);
  Place place = {midpoint, fma(midpoint, 2, -2), fma(midpoint, -2, 3)};
  if (abs(midpoint - 1.25F) > 0.25F - kOuterCells * kHalfCell) {
    const uint32_t halfPartsBelow = furtherBits >> 1 | 1;
    const uint32_t halfPartsAbove = 0x80000000 - halfPartsBelow;
    place.below = fma(static_cast<float>(static_cast<int>(halfPartsBelow)), kHalfPart,
                      place.below - kHalfCell);
    place.above = fma(static_cast<float>(static_cast<int>(halfPartsAbove)), kHalfPart,
                      place.above - kHalfCell);
  }
  return place;
}

}  // namespace mc
