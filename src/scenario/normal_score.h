// A draw's normal score: the standard normal value with the same shares on either side of it.
//
// With d = below - above, the score is d times a smooth function of p = 1 - d^2. That function
// steepens without end as p nears 0, which is just how floats crowd together. So the exponent and
// the top three mantissa bits of p pick one of 81 cubics, and a score costs a shift, a load and
// four multiplications. All are exact operations, so every processor gets the same bits.
#pragma once

#include "strata.h"

namespace mc {

struct alignas(16) Cubic {  // so that one load fetches it
  float c0, c1, c2, c3;

  PORTABLE float at(float x) const { return detail::polynomial(x, c0, c1, c2, c3); }
};

// Added to p, so that every draw has a place in the table. A kernel draws first, and then asks.
constexpr float kLift = 1.0F / 1024;

// A draw as the table takes it.
struct Balance {
  float difference;  // below - above
  float product;     // p, which is 4 below above, plus the lift
};

// Only draws in the outer strata, or in a far part of a truncated normal, have a smaller one.
constexpr float kLeastTabledProduct = 2.75F * kLift;

PORTABLE Balance balanceOf(UniformDraw at) {
  // A midpoint gives the same bits as its shares do, in fewer steps.
  const float centred = centredOf(at.midpoint);
  return at.isKnownInner ? Balance{centred, fma(-centred, centred, 1 + kLift)}
                         : Balance{at.below - at.above, fma(4 * at.below, at.above, kLift)};
}

PORTABLE uint32_t placeOfPiece(float product) { return bitsOfFloat(product) >> 20; }

PORTABLE const Cubic& normalPiece(uint32_t place) {
  static const Cubic pieces[] = {
#include "normal_pieces.inc"
  };
  return pieces[uint64_t{place} - placeOfPiece(kLift)];  // in 64 bits the subtraction costs nothing
}

// Relative error under 2e-6, as normalQuantile has.
PORTABLE float normalScoreOf(UniformDraw at) {
  const Balance balance = balanceOf(at);
  if (!at.isKnownInner && balance.product < kLeastTabledProduct)
    return normalQuantile(at.below, at.above);
  return balance.difference * normalPiece(placeOfPiece(balance.product)).at(balance.product);
}

}  // namespace mc
