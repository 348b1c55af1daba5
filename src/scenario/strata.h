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

PORTABLE uint32_t stratumOf(float midpoint) { return (bitsOfFloat(midpoint) & kStratumMask) >> 1; }

// Where a draw falls in its distribution. Whichever of the two shares is small is accurate.
struct UniformDraw {
  float midpoint;  // of its stratum
  uint32_t tailBits;
  float below;
  float above;
  bool isKnownInner;  // a constant wherever it is read, so that the code for far tails drops out
};

constexpr float kHalfStratum = 0.5F / (1 << kStratumBits);

// From -1 to 1: the share below a stratum's midpoint less the share above it, exactly.
PORTABLE float centredOf(float midpoint) { return fma(midpoint, 4, -5); }

// One draw in 1024 is outer.
constexpr float kInnerReach = 1 - 4 * kOuterStrata * kHalfStratum;
PORTABLE bool isOuter(float midpoint) { return abs(centredOf(midpoint)) > kInnerReach; }

// For a stratum that is not outer.
PORTABLE UniformDraw innerDrawOf(float midpoint, uint32_t tailBits) {
  return {midpoint, tailBits, fma(midpoint, 2, -2), fma(midpoint, -2, 3), true};
}

// An outer stratum is cut in 2^30 parts, so the smallest share is 2^-52, or 2e-16.
PORTABLE UniformDraw uniformDrawOf(float midpoint, uint32_t tailBits) {
  constexpr float kHalfPart = kHalfStratum / static_cast<float>(1 << 30);
  UniformDraw draw = innerDrawOf(midpoint, tailBits);
  draw.isKnownInner = false;
  if (isOuter(midpoint)) {
    const uint32_t halfPartsBelow = tailBits >> 1 | 1;
    const uint32_t halfPartsAbove = 0x80000000 - halfPartsBelow;
    draw.below = fma(static_cast<float>(static_cast<int>(halfPartsBelow)), kHalfPart,
                     draw.below - kHalfStratum);
    draw.above = fma(static_cast<float>(static_cast<int>(halfPartsAbove)), kHalfPart,
                     draw.above - kHalfStratum);
  }
  return draw;
}

// Scores are held within this, where the share beyond is 2e-33 and still has a logarithm.
constexpr float kDeepestNormal = 12;

// The draw with that normal score, from the nearer end.
PORTABLE UniformDraw uniformDrawAt(float score) {
  const Shares shares = normalShares(score);
  const float strata = (score < 0 ? shares.below : shares.above) * (1 << kStratumBits);
  const int whole = static_cast<int>(strata);
  const int part = static_cast<int>((strata - static_cast<float>(whole)) * 2147483648.0F);
  const uint32_t mirror = score < 0 ? 0 : ~0U;
  return {midpointOf((static_cast<uint32_t>(whole) ^ mirror) & (kStratumMask >> 1)),
          static_cast<uint32_t>(part) << 1 ^ mirror, shares.below, shares.above, false};
}

// Which of `count` equally likely choices a draw is. The tail bits share out the strata that
// straddle two choices, which would otherwise make some half as likely again as others.
PORTABLE int choiceOf(UniformDraw at, uint32_t count) {
  const uint64_t withinStratum = uint64_t{at.tailBits} * count >> 32;
  return static_cast<int>((uint64_t{stratumOf(at.midpoint)} * count + withinStratum) >>
                          kStratumBits);
}

}  // namespace mc
