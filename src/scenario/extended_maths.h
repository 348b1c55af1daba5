// Powers and inverse angles, made as maths.h makes its functions: the same bits on every processor.
#pragma once

#include "maths.h"

namespace mc {

// Apart from mc, where a call on an input would find these beside a scenario's own `pow` or `atan`.
namespace more {
namespace detail {

// Choices are made with masks of all ones or all zeros. The host compiler would turn so many
// conditions into a web of branches, and then give up on vector code.
PORTABLE uint32_t when(bool holds) { return 0 - static_cast<uint32_t>(holds); }

PORTABLE float choose(uint32_t mask, float ifSet, float otherwise) {
  return floatFromBits((bitsOfFloat(ifSet) & mask) | (bitsOfFloat(otherwise) & ~mask));
}

PORTABLE float withSignOf(float signedOne, float size) {
  return choose(0x80000000, signedOne, size);
}

PORTABLE double series(double /*x*/, double c0) { return c0; }

template <typename... Higher>
PORTABLE double series(double x, double c0, Higher... higher) {
  return ::fma(series(x, higher...), x, c0);
}

// For a positive, finite x. ln m = 2 atanh((m - 1) / (m + 1)), by its series.
PORTABLE double log2Of(float x) {
  const mc::detail::Factored parts = mc::detail::factored(x);
  const double mantissa = parts.mantissa;
  const double s = (mantissa - 1) / (mantissa + 1);
  const double atanh =
      s * series(s * s, 1.0, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13);
  return ::fma(atanh, 2 / 0.6931471805599453, static_cast<double>(parts.twos));
}

// For a power from -160 to 160; any other gives a number that means nothing.
PORTABLE float twoToThe(double power) {
  const float nearest = ::rintf(static_cast<float>(power));
  const float twos = choose(when(abs(nearest) <= 160), nearest, 0);
  const double mantissa =
      series((power - static_cast<double>(twos)) * 0.6931471805599453, 1.0, 1.0, 1.0 / 2, 1.0 / 6,
             1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320);
  return mc::detail::timesPowerOfTwo(static_cast<float>(mantissa), static_cast<int>(twos));
}

}  // namespace detail

// Relative error under 7e-8 while the result is a normal float, and none if a float can hold it.
// The logarithm is a double, because its error is multiplied by y. Special values are as in C.
PORTABLE float pow(float x, float y) {
  using detail::choose;
  using detail::when;
  const float infinity = floatFromBits(0x7F800000);
  const float size = abs(x);
  const double twos = detail::log2Of(size) * static_cast<double>(y);
  const uint32_t isExtreme =
      when(size == 0) | when(size == infinity) | when(abs(static_cast<float>(twos)) > 160);
  const float extreme = choose(when(size > 1) ^ when(y > 0), 0, infinity);
  const float power =
      choose(when(size == 1), 1, choose(isExtreme, extreme, detail::twoToThe(twos)));

  const uint32_t isWhole = when(y == ::rintf(y));
  const uint32_t isOdd = isWhole & when(0.5F * y != ::rintf(0.5F * y));
  const uint32_t isUndefined =
      when(x != x) | when(y != y) | (when(x < 0) & when(size < infinity) & ~isWhole);
  const float result = choose(isUndefined, floatFromBits(0x7FC00000),
                              detail::withSignOf(choose(isOdd, x, 0), power));
  return choose(when(y == 0) | when(x == 1), 1, result);
}

// The angle of the point (x, y) in radians. Relative error under 3e-7. Special values are as in C.
PORTABLE float atan2(float y, float x) {
  using detail::choose;
  using detail::when;
  const uint32_t isSteep = when(abs(y) > abs(x));
  const float larger = choose(isSteep, abs(y), abs(x));
  const float smaller = choose(isSteep, abs(x), abs(y));
  const float slope =
      choose(when(larger == smaller), choose(when(larger == 0), 0, 1), smaller / larger);
  const float square = slope * slope;
  const float curve =
      mc::detail::polynomial(square, -0.333331525F, 0.199937716F, -0.142110437F, 0.106659539F,
                             -0.0755209401F, 0.0432102904F, -0.0163668729F, 0.00292040571F);
  const float inOctant = fma(curve, square * slope, slope);
  const float inQuadrant = choose(isSteep, 1.57079633F - inOctant, inOctant);
  const uint32_t isLeft = 0 - (bitsOfFloat(x) >> 31);
  return detail::withSignOf(y, choose(isLeft, 3.14159265F - inQuadrant, inQuadrant));
}

// In radians. Relative error under 3e-7; asin and acos are NaN outside -1 to 1.
PORTABLE float atan(float x) { return atan2(x, 1); }
PORTABLE float asin(float x) { return atan2(x, sqrt(fma(-x, x, 1))); }
PORTABLE float acos(float x) { return atan2(sqrt(fma(-x, x, 1)), x); }

}  // namespace more
}  // namespace mc
