// What a sampling method gives each random input: one of 2^21 equally likely strata, and for a draw
// in the outer strata of a distribution with tails, tail bits that place it within its stratum.
#pragma once

#include "../util/generators.h"
#include "maths.h"

namespace mc {

constexpr int kStratumBits = 21;

// At each end. The first stratum left whole is 1/1024 as likely as all that lies beyond it.
constexpr int kOuterStrata = 1024;

// A stratum travels as the midpoint of one of 2^21 equal parts of 1 to 1.5. Its number goes
// straight into a float's mantissa, which saves a conversion; the lowest bit, always set, is the
// half stratum.
constexpr uint32_t kStratumMask = ((1U << kStratumBits) - 1) << 1;
constexpr uint32_t kFirstMidpoint = 0x3F800001;

PORTABLE float midpointOf(uint32_t stratum) { return floatFromBits(kFirstMidpoint | stratum << 1); }

// A trial's tail word, from one random word that many trials share and the trial's number.
PORTABLE uint32_t tailWordOf(uint32_t random, uint64_t trial) {
  return random + static_cast<uint32_t>(trial) * 0x9E3779B9 +
         static_cast<uint32_t>(trial >> 32) * 0xD2511F53;
}

// One tail word serves all the inputs of a trial, mixed differently for each.
PORTABLE uint32_t tailBitsOf(uint32_t tailWord, int dimension) {
  return mixBits(tailWord + static_cast<uint32_t>(dimension) * 0xBB67AE85);
}

// Where a draw falls in its distribution. Whichever of the two shares is small is accurate.
struct UniformDraw {
  float midpoint;  // of its stratum
  float below;
  float above;
};

// An outer stratum is cut in 2^30 parts, so the smallest share is 2^-52, or 2e-16.
PORTABLE UniformDraw uniformDrawOf(float midpoint, uint32_t tailBits) {
  constexpr float kHalfStratum = 0.5F / (1 << kStratumBits);
  constexpr float kHalfPart = kHalfStratum / static_cast<float>(1 << 30);
  UniformDraw draw = {midpoint, fma(midpoint, 2, -2), fma(midpoint, -2, 3)};
  if (abs(midpoint - 1.25F) > 0.25F - kOuterStrata * kHalfStratum) {
    const uint32_t halfPartsBelow = tailBits >> 1 | 1;
    const uint32_t halfPartsAbove = 0x80000000 - halfPartsBelow;
    draw.below = fma(static_cast<float>(static_cast<int>(halfPartsBelow)), kHalfPart,
                     draw.below - kHalfStratum);
    draw.above = fma(static_cast<float>(static_cast<int>(halfPartsAbove)), kHalfPart,
                     draw.above - kHalfStratum);
  }
  return draw;
}

}  // namespace mc
