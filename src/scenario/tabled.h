// The distributions whose CDF has no closed inverse. Before a scenario is built, src/tools/tabulate
// inverts each one numerically, and fits cubics to it against the normal score (after Hörmann and
// Leydold, 2003). A kernel only looks one up, so every processor gets the same bits.
//
// What is tabled is not the value but its link: a logarithm, say, which bends gently.
#pragma once

#include "distributions.h"

namespace mc {
namespace distributions {

constexpr int kPiecesPerScore = 16;
constexpr int kMiddlePiece = kPiecesPerScore * static_cast<int>(kDeepestNormal);

// In tabled.cpp. The second takes a link for the value.
Cdf workOutCdf(Distribution d, double x);
Cdf cdfAtLink(Distribution d, double link);

constexpr bool isBetween(double least, double x, double most) { return x >= least && x <= most; }
constexpr bool isShape(double x) { return isBetween(0.05, x, 1e6); }

// Own::atLink gives the value. c is the place of the first cubic in the data.
template <typename Own>
struct Tabled {  // NOLINT(bugprone-crtp-constructor-accessibility): none is ever made
  // The compiler asks only at the limits of a truncation, and the table has those.
  static constexpr Cdf cdf(Distribution d, double x) {
    return x >= kUnbounded               ? Cdf{1, 0}
           : d.isTruncated && x == d.min ? d.table.atMin
           : d.isTruncated && x == d.max ? d.table.atMax
                                         : workOutCdf(d, x);
  }
  PORTABLE static float atScore(float score, Constants k) {
    const float piece = ::rintf(score * kPiecesPerScore);
    const int first = static_cast<int>(k.c) + 4 * (static_cast<int>(piece) + kMiddlePiece);
    const Cubic cubic = {valueAt(k.data, first), valueAt(k.data, first + 1),
                         valueAt(k.data, first + 2), valueAt(k.data, first + 3)};
    return Own::atLink(cubic.at(fma(score, kPiecesPerScore, -piece)), k);
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return atScore(normalScoreOf(at), k);
  }
};

constexpr Distribution beta(double a, double b, double min, double max) {
  return of(Shape::Beta, a, b, min, max);
}

// The link is the logit of the place in the range, whose width is a.
template <>
struct Family<Shape::Beta> : Tabled<Family<Shape::Beta>> {
  static constexpr const char* kForm = "beta(a,b,min,max)";
  static constexpr Fault faultOf(Distribution d) {
    return d.third < d.fourth ? require(isShape(d.first) && isShape(d.second), Fault::NotAShape)
                              : Fault::Backwards;
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.third, d.fourth, d.fourth - d.third, 0, d.table.first, d.data);
  }
  PORTABLE static float atLink(float link, Constants k) {
    const float odds = exp(-abs(link));
    return fma(odds / (1 + odds), link < 0 ? k.a : -k.a, link < 0 ? k.lowest : k.highest);
  }
};

constexpr Distribution pert(double min, double mode, double max) {
  return min == mode && mode == max ? fixed(min) : of(Shape::Pert, min, mode, max);
}

// The beta whose mean is (min + 4 mode + max) / 6.
template <>
struct Family<Shape::Pert> : Tabled<Family<Shape::Beta>> {
  static constexpr const char* kForm = "pert(min,mode,max)";
  static constexpr Distribution asBeta(Distribution d) {
    return beta(1 + 4 * (d.second - d.first) / (d.third - d.first),
                1 + 4 * (d.third - d.second) / (d.third - d.first), d.first, d.third);
  }
  static constexpr Fault faultOf(Distribution d) { return Family<Shape::Triangular>::faultOf(d); }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.first, d.third, d.third - d.first, 0, d.table.first, d.data);
  }
};

constexpr Distribution gamma(double shape, double scale) { return of(Shape::Gamma, shape, scale); }

// The link is the logarithm of the value over the mean, which is a.
template <>
struct Family<Shape::Gamma> : Tabled<Family<Shape::Gamma>> {
  static constexpr const char* kForm = "gamma(shape,scale)";
  static constexpr Fault faultOf(Distribution d) {
    return d.second > 0 ? require(isShape(d.first), Fault::NotAShape) : Fault::NotPositive;
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(0, kUnbounded, d.first * d.second, 0, d.table.first, d.data);
  }
  PORTABLE static float atLink(float link, Constants k) { return k.a * exp(link); }
};

constexpr Distribution student(double degrees, double centre, double scale) {
  return of(Shape::Student, degrees, centre, scale);
}

// The link is the inverse hyperbolic sine of t. a is half the scale, and b the centre.
template <>
struct Family<Shape::Student> : Tabled<Family<Shape::Student>> {
  static constexpr const char* kForm = "student(degrees,centre,scale)";
  static constexpr Fault faultOf(Distribution d) {
    return d.third > 0 ? require(isBetween(1, d.first, 1e6), Fault::NotDegrees)
                       : Fault::NotPositive;
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(-kUnbounded, kUnbounded, d.third / 2, d.second, d.table.first, d.data);
  }
  PORTABLE static float atLink(float link, Constants k) {
    return fma(exp(link) - exp(-link), k.a, k.b);
  }
};

constexpr Distribution poisson(double mean) {
  return mean == 0 ? fixed(0) : of(Shape::Poisson, mean, 0);
}

// The whole part of a continuous variable (Giles, 2016). The link is the logarithm of that over a.
template <>
struct Family<Shape::Poisson> : Tabled<Family<Shape::Poisson>> {
  static constexpr const char* kForm = "poisson(mean)";
  static constexpr Fault faultOf(Distribution d) {
    return require(isBetween(1e-12, d.first, 1e6), Fault::NotARate);
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(0, kUnbounded, constant::most(d.first, 1), 0, d.table.first, d.data);
  }
  PORTABLE static float atLink(float link, Constants k) { return ::floorf(k.a * exp(link)); }
};

}  // namespace distributions
}  // namespace mc
