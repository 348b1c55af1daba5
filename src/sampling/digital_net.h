// One replicate's points, as a plain table that can be copied to a GPU.
#pragma once

#include "sobol.h"

namespace mc {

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

}  // namespace mc
