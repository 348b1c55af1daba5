// Sobol points as the scenario's trials: a dimension for each random input.
#pragma once

#include "../scenario/trial.h"
#include "sobol.h"

namespace mc {

// ---- One replicate's points, as a plain table that can be copied to a GPU -----------------------

// The order in which neighbours differ in one bit. Its first 2^m numbers are still 0 to 2^m - 1.
PORTABLE_CONSTEXPR uint64_t grayCode(uint64_t index) { return index ^ (index >> 1); }

// The one bit in which the Gray codes of `index` and `index + 1` differ.
PORTABLE int bitFlippedAfter(uint64_t index) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<std::int64_t>(~index)) - 1;
#else
  return __builtin_ctzll(~index);
#endif
}

// A Point is any struct of words `at[]` that holds its coordinates' digits, however arranged.
template <typename Point>
PORTABLE void moveBy(const Point& direction, Point& point) {
  const Point loaded = direction;  // whole, so that a GPU takes it in the widest loads
  MC_UNROLL
  for (unsigned word = 0; word < sizeof point.at / sizeof point.at[0]; ++word) {
    point.at[word] ^= loaded.at[word];
  }
}

template <typename Point>
struct DigitalNet {
  Point origin;
  Point direction[kIndexBits + 1];  // the last is zero: a walk may step off the last point

  // Moves a point by the directions of the bits that are set.
  PORTABLE void move(uint64_t bits, Point& point) const {
    for (int bit = 0; bits != 0; ++bit, bits >>= 1) {
      if ((bits & 1) != 0) moveBy(direction[bit], point);
    }
  }

  PORTABLE Point pointWith(uint64_t code) const {
    Point point = origin;
    move(code, point);
    return point;
  }

  PORTABLE Point pointAt(uint64_t index) const { return pointWith(grayCode(index)); }

  // From point `index` to the next, for one XOR a word (Antonov and Saleev, 1979).
  PORTABLE void step(uint64_t index, Point& point) const {
    moveBy(direction[bitFlippedAfter(index)], point);
  }
};

static_assert(2 * kMaxInputs <= kSobolDimensions, "every input needs its direction numbers");

// Each coordinate is kept as the bits of its stratum's midpoint, so a step is one XOR an input and
// the result is a float at once.
struct alignas(16) SobolPoint {
  uint32_t at[kCoordinateCount];
};

struct SobolNet : DigitalNet<SobolPoint> {
  uint32_t tailKey;

  // `code` is the Gray code of the point's index.
  PORTABLE Uniforms uniformsOf(const SobolPoint& point, uint64_t code) const {
    Uniforms uniforms;
    MC_UNROLL
    for (int dimension = 0; dimension < kCoordinateCount; ++dimension) {
      uniforms.midpoint[dimension] = floatFromBits(point.at[dimension]);
    }
    uniforms.tailWord = tailWordOf(tailKey, code);
    return uniforms;
  }

  PORTABLE Uniforms uniformsAt(const SobolPoint& point, uint64_t index) const {
    return uniformsOf(point, grayCode(index));
  }
};

namespace detail {

constexpr bool isAngle(const char* unit) {
  return sameName(unit, "degrees") || sameName(unit, "radians");
}

constexpr int dimensionOfFirstAngle(int from = 0) {
  return from == kDeclarationCount ? 0
         : isAngle(kDeclarations.at[from].unit) && inForce(from).shape != Shape::Fixed
             ? firstDimensionOf(from)
             : dimensionOfFirstAngle(from + 1);
}

}  // namespace detail

// The first dimension is the index's bits in reverse, so bits 21 and up never move it to another
// stratum. A walk over those need work out only once what depends on that input alone. So it goes
// to the first angle, whose sine and cosine are costly, or else to the first input.
constexpr int kSteadyDimension = detail::dimensionOfFirstAngle();

// The inputs take dimensions from `firstDimension` on.
inline SobolNet makeSobolNet(uint64_t seed, int replicate, int firstDimension = 0) {
  const auto midpointBits = [](uint32_t fraction) {
    return bitsOfFloat(midpointOf(fraction >> (32 - kStratumBits)));
  };
  SobolNet net = {};
  for (int at = 0; at < kCoordinateCount; ++at) {
    const int place = at == kSteadyDimension ? 0 : at < kSteadyDimension ? at + 1 : at;
    const SobolDimension dimension = scrambledDimension(seed, replicate, firstDimension + place);
    net.origin.at[at] = midpointBits(dimension.origin);
    for (int bit = 0; bit < kIndexBits; ++bit) {
      net.direction[bit].at[at] = midpointBits(dimension.direction[bit]) ^ midpointBits(0);
    }
  }
  net.tailKey = spareRandomWord(seed, replicate, firstDimension);
  return net;
}

}  // namespace mc
