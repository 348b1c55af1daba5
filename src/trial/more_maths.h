// Powers and inverse angles, made as maths.h makes its functions: the same bits on every processor.
#pragma once

#include "maths.h"

namespace mc {

// Apart from mc, where a call on an input would find these beside a scenario's own `pow` or `atan`.
namespace more {
namespace detail {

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

PORTABLE float twoToThe(double power) {
  const double bounded = power > 160 ? 160 : power > -160 ? power : -160;  // infinity and 0
  const double twos = ::rint(bounded);
  const double mantissa = series((bounded - twos) * 0.6931471805599453, 1.0, 1.0, 1.0 / 2, 1.0 / 6,
                                 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320);
  return mc::detail::timesPowerOfTwo(static_cast<float>(mantissa), static_cast<int>(twos));
}

PORTABLE bool isNegative(float x) { return (bitsOfFloat(x) >> 31) != 0; }

PORTABLE float withSignOf(float signedOne, float size) {
  return floatFromBits(bitsOfFloat(size) | (bitsOfFloat(signedOne) & 0x80000000));
}

}  // namespace detail

// Relative error under 7e-8 while the result is a normal float, and none if a float can hold it.
// The logarithm is a double, because its error is multiplied by y. Special values are as in C.
PORTABLE float pow(float x, float y) {
  const float infinity = floatFromBits(0x7F800000);
  const float size = abs(x);
  const float extreme = (size > 1) == (y > 0) ? infinity : 0;
  const float ordinary = detail::twoToThe(detail::log2Of(size) * static_cast<double>(y));
  const float power = size == 1 ? 1 : size == 0 || size == infinity ? extreme : ordinary;
  const bool whole = y == ::rintf(y);
  const bool odd = whole && 0.5F * y != ::rintf(0.5F * y);
  const bool undefined = x != x || y != y || (x < 0 && size < infinity && !whole);
  const float result =
      undefined ? floatFromBits(0x7FC00000) : detail::withSignOf(odd ? x : 0, power);
  return y == 0 || x == 1 ? 1 : result;
}

// The angle of the point (x, y) in radians. Relative error under 3e-7. Special values are as in C.
PORTABLE float atan2(float y, float x) {
  const bool steep = abs(y) > abs(x);
  const float larger = steep ? abs(y) : abs(x);
  const float smaller = steep ? abs(x) : abs(y);
  const float slope = larger == 0 && smaller == 0 ? 0 : larger == smaller ? 1 : smaller / larger;
  const float square = slope * slope;
  const float curve =
      mc::detail::polynomial(square, -0.333331525F, 0.199937716F, -0.142110437F, 0.106659539F,
                             -0.0755209401F, 0.0432102904F, -0.0163668729F, 0.00292040571F);
  const float inOctant = fma(curve, square * slope, slope);
  const float inQuadrant = steep ? 1.57079633F - inOctant : inOctant;
  return detail::withSignOf(y, detail::isNegative(x) ? 3.14159265F - inQuadrant : inQuadrant);
}

// In radians. Relative error under 3e-7; asin and acos are NaN outside -1 to 1.
PORTABLE float atan(float x) { return atan2(x, 1); }
PORTABLE float asin(float x) { return atan2(x, sqrt(fma(-x, x, 1))); }
PORTABLE float acos(float x) { return atan2(sqrt(fma(-x, x, 1)), x); }

}  // namespace more
}  // namespace mc
