// Maths that gives the same bits on every GPU and CPU.
//
// The platforms' own sinf, logf and expf round differently from each other, which would flip the
// odd trial. These use only operations that IEEE 754 defines exactly, and spell out every fused
// multiply-add so that a compiler has none left to form. The coefficients are minimax fits;
// tests/unit/maths_test.cpp holds each function to the error stated here.
#pragma once

#include <cmath>

#include "../util/portable.h"

namespace mc {

PORTABLE float fma(float a, float b, float c) { return ::fmaf(a, b, c); }
PORTABLE float abs(float x) { return ::fabsf(x); }

// NaN if x is NaN, else 0. Worked in bits, because a branch here would stop vector code on the CPU.
PORTABLE uint32_t nanBitsOf(float x) { return x != x ? 0x7FC00000 : 0; }

// Unlike fminf and fmaxf these keep a NaN, so that its trial is seen to have failed.
PORTABLE float min(float a, float b) {
  return floatFromBits(bitsOfFloat(b < a ? b : a) | nanBitsOf(b));
}
PORTABLE float max(float a, float b) {
  return floatFromBits(bitsOfFloat(b > a ? b : a) | nanBitsOf(b));
}

// Correctly rounded.
PORTABLE float sqrt(float x) { return ::sqrtf(x); }

namespace detail {

// c0 + c1 x + c2 x^2 + ..., by Horner's rule.
PORTABLE float polynomial(float /*x*/, float c0) { return c0; }

template <typename... Higher>
PORTABLE float polynomial(float x, float c0, Higher... higher) {
  return fma(polynomial(x, higher...), x, c0);
}

// These two hold from -90 to 90 degrees.
PORTABLE float sinNearZero(float degrees) {
  return degrees * polynomial(degrees * degrees, 0.0174532924F, -8.86095563e-07F, 1.34954921e-11F,
                              -9.77129995e-17F, 3.9080924e-22F);
}

PORTABLE float cosNearZero(float degrees) {
  return polynomial(degrees * degrees, 1.0F, -0.000152308508F, 3.86607857e-09F, -3.91657667e-14F,
                    1.99748337e-19F);
}

// An angle less a whole number of half turns, each of which flips the sine and the cosine.
struct ReducedAngle {
  float degrees;
  float sign;

  PORTABLE float sin() const { return sign * sinNearZero(degrees); }
  PORTABLE float cos() const { return sign * cosNearZero(degrees); }
  // The sine of the complement keeps its relative accuracy near 90 degrees; the cosine does not.
  PORTABLE float tan() const { return sinNearZero(degrees) / sinNearZero(90 - abs(degrees)); }
};

PORTABLE float signAfter(float halfTurns) {
  const float turns = 0.5F * halfTurns;
  return turns == ::rintf(turns) ? 1.0F : -1.0F;
}

// Both subtractions are exact. The first leaves the second a quotient small enough to round well.
PORTABLE ReducedAngle reduceDegrees(float degrees) {
  const float nearer = fma(::rintf(degrees * (1.0F / 360)), -360, degrees);
  const float halfTurns = ::rintf(nearer * (1.0F / 180));
  return {fma(halfTurns, -180, nearer), signAfter(halfTurns)};
}

// 1 / pi is cdf in two doubles, so that the fraction of a half turn survives a large angle.
PORTABLE ReducedAngle reduceRadians(float radians) {
  const double high = 0.3183098861837907;
  const double low = -1.9678676675182486e-17;
  const double angle = radians;
  const double wholeTurns = ::rint(angle * (high / 2));
  const double halfTurns = ::fma(angle, low, ::fma(angle, high, -2 * wholeTurns));
  const double whole = ::rint(halfTurns);
  return {static_cast<float>((halfTurns - whole) * 180), signAfter(static_cast<float>(whole))};
}

PORTABLE float powerOfTwo(int exponent) {
  return floatFromBits(static_cast<uint32_t>(exponent + 127) << 23);
}

// In two steps, since 2^exponent alone may not be a float.
PORTABLE float timesPowerOfTwo(float x, int exponent) {
  const int half = exponent / 2;
  return x * powerOfTwo(half) * powerOfTwo(exponent - half);
}

// A positive number as 2^twos times a mantissa between the roots of 1/2 and of 2.
struct Factored {
  float twos;
  float mantissa;
};

constexpr uint32_t kRootHalf = 0x3F3504F3;

PORTABLE Factored factored(float x) {
  const bool subnormal = x < 1.17549435e-38F;
  const uint32_t bits = bitsOfFloat(subnormal ? x * 8388608 : x) + (0x3F800000 - kRootHalf);
  return {static_cast<float>(static_cast<int>(bits >> 23) - (subnormal ? 127 + 23 : 127)),
          floatFromBits((bits & 0x007FFFFF) + kRootHalf)};
}

PORTABLE float logOf(Factored x, float logOfATwo = 0.693147182F) {
  const float rest = x.mantissa - 1;
  const float curve = polynomial(rest, -0.499999911F, 0.333339453F, -0.250017762F, 0.199622408F,
                                 -0.165703177F, 0.14916341F, -0.143076658F, 0.0873875245F);
  return fma(x.twos, logOfATwo, fma(curve, rest * rest, rest));
}

// ln 2 in two parts, the first short enough that its product with an exponent is exact.
PORTABLE float addMultipleOfLn2(float multiple, float x) {
  return fma(multiple, -2.12194440e-4F, fma(multiple, 0.693359375F, x));
}

}  // namespace detail

// In degrees, up to 1e9 either way. Absolute error under 3e-7; the tangent's relative, under 5e-7.
PORTABLE float sinDeg(float degrees) { return detail::reduceDegrees(degrees).sin(); }
PORTABLE float cosDeg(float degrees) { return detail::reduceDegrees(degrees).cos(); }
PORTABLE float tanDeg(float degrees) { return detail::reduceDegrees(degrees).tan(); }

// In radians, up to 1e15 either way. Absolute error under 3e-7; the tangent's, 5e-7 (1 + tan^2).
PORTABLE float sin(float radians) { return detail::reduceRadians(radians).sin(); }
PORTABLE float cos(float radians) { return detail::reduceRadians(radians).cos(); }
PORTABLE float tan(float radians) { return detail::reduceRadians(radians).tan(); }

// Relative error under 2e-7 while the result is a normal float.
PORTABLE float exp(float x) {
  const float bounded = x > 89 ? 89 : x > -104 ? x : -104;  // beyond these: infinity and 0
  const float twos = ::rintf(bounded * 1.44269504F);
  const float rest = detail::addMultipleOfLn2(-twos, bounded);
  const float mantissa = detail::polynomial(rest, 1.0F, 1.0F, 0.49999994F, 0.166665211F,
                                            0.0416682549F, 0.00836866163F, 0.00138214545F);
  return x != x ? x : detail::timesPowerOfTwo(mantissa, static_cast<int>(twos));
}

// Natural logarithm. Relative error under 3e-7.
PORTABLE float log(float x) {
  const float result = detail::logOf(detail::factored(x));
  const float infinity = floatFromBits(0x7F800000);
  const float special = x == 0 ? -infinity : x < 0 ? floatFromBits(0x7FC00000) : x;
  return x > 0 && x < infinity ? result : special;
}

// The same bits in half the instructions, for a float known to be positive, normal and finite.
// The power of two stays where a float keeps it, 23 bits up, which saves a shift.
PORTABLE float logOfOrdinary(float x) {
  const uint32_t twos = (bitsOfFloat(x) - detail::kRootHalf) & 0xFF800000;
  return detail::logOf(
      {static_cast<float>(static_cast<int>(twos)), floatFromBits(bitsOfFloat(x) - twos)},
      0.693147182F / (1 << 23));
}

// The same bits as sqrt, for a float from 1e-30 to 1e30. It is the step of Newton's that a GPU
// takes in any case, without the branch that tests for other floats.
PORTABLE float sqrtOfOrdinary(float x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  float reciprocal = 0;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(x));
  const float rough = x * reciprocal;
  return fma(fma(-rough, rough, x), 0.5F * reciprocal, rough);
#else
  return sqrt(x);
#endif
}

// The shares of a distribution on either side of a value. Both are kept because a float near 1
// cannot tell how small the other is.
struct Shares {
  float below;
  float above;
};

constexpr float kLeastQuantileShare = 1e-29F;

// The standard normal value with these shares below and above it. Relative error under 2e-6, for
// shares down to kLeastQuantileShare. The change of variable follows M. Giles, "Approximating the
// erfinv function" (2011).
PORTABLE float normalQuantile(float below, float above) {
  const float depth = sqrtOfOrdinary(2 - logOfOrdinary(4 * below * above)) - 3;
  float ratio =
      detail::polynomial(depth, 3.50692534F, 1.58875799F, -0.0323188119F, -0.015861243F,
                         0.0267250147F, -0.0196746401F, 0.00782621559F, 0.00408522133F,
                         -0.00609226478F, -0.000765258388F, 0.00157535204F, 0.000421518635F);
  if (depth > 0.98F) {  // beyond 5 deviations
    ratio = detail::polynomial(depth - 3, 8.045784F, 1.46942973F, -0.0078739617F, 0.00116735906F,
                               -0.000183689554F, 3.72655995e-05F, -5.6419517e-06F);
  }
  return (below - above) * ratio;
}

// The shares of the standard normal distribution on either side of z. Relative error under 6e-7
// while they are normal floats, which is out to 12.9 deviations.
PORTABLE Shares normalShares(float z) {
  const float size = min(abs(z), 15);
  const float square = size * size;
  const float rounding = fma(size, size, -square);  // the exponential would magnify it
  const float reciprocal = 1 / (size + 3);
  const float ratio =
      reciprocal * detail::polynomial(fma(reciprocal, 3, -0.5F), 0.729083657F, 1.0186646F,
                                      0.920077503F, 0.378044903F, -0.167680725F, -0.221489877F,
                                      0.0688179359F, 0.11518874F, -0.0677083507F);
  const float tail = exp(-0.5F * square) * fma(-0.5F * rounding, ratio, ratio);
  return {z < 0 ? tail : 1 - tail, z < 0 ? 1 - tail : tail};
}

// ---- Powers and inverse angles ------------------------------------------------------------------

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
