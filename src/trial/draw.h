// Any distribution, whole or truncated: its faults, its distribution function, and a draw from it.
#pragma once

#include "distributions.h"

namespace mc {
namespace law {

// With room to spare, so that scaling a range cannot overflow a float.
constexpr double kLargestParameter = 1e30;

// A truncation must leave this much, so that every draw's share is still well within a float.
constexpr double kLeastKept = 1e-12;

// A Law's members as values, for a shape that is not a template's argument.
struct Rules {
  const char* form;
  Fault (*faultOf)(Distribution);
  Split (*splitAt)(Distribution, double);
  Constants (*constantsOf)(Distribution);
};

template <typename OfShape>
constexpr Rules rulesIn() {
  return {OfShape::kForm, &OfShape::faultOf, &OfShape::splitAt, &OfShape::constantsOf};
}

constexpr int kShapeCount = static_cast<int>(Shape::End);
using EveryShape = CountUp<kShapeCount>::Type;

struct RuleBook {
  Rules of[kShapeCount];
};

template <int... Index>
constexpr RuleBook listRules(Indices<Index...> /*every*/) {
  return {{rulesIn<Law<static_cast<Shape>(Index)>>()...}};
}

constexpr RuleBook kRules = listRules(EveryShape());

constexpr Rules rulesOf(Shape shape) { return kRules.of[static_cast<int>(shape)]; }

// Uniform inputs take their cells' midpoints. All other random inputs are cut finer at their ends.
constexpr bool hasTails(Distribution d) {
  return d.shape != Shape::Uniform && d.shape != Shape::Fixed;
}

constexpr Distribution cut(Distribution d, double min, double max) {
  return !hasTails(d) && constant::most(min, d.first) <= constant::least(d.second, max)
             ? uniform(constant::most(min, d.first), constant::least(d.second, max))
             : Distribution{d.shape, d.first, d.second, d.third, true, min, max};
}

// The part of a distribution from min to max. A limit may be infinite. NaN stays, to be refused.
constexpr Distribution truncated(Distribution d, double min, double max) {
  return cut(d, constant::most(min, d.isTruncated ? d.min : -kLargestParameter),
             -constant::most(-max, d.isTruncated ? -d.max : -kLargestParameter));
}

constexpr Split splitOfWhole(Distribution d, double x) { return rulesOf(d.shape).splitAt(d, x); }

// From the smaller shares, since the others may both round to 1.
constexpr double shareBetween(Split low, Split high) {
  return low.below < 0.5 ? high.below - low.below : low.above - high.above;
}

constexpr double shareBetween(Distribution d, double low, double high) {
  return low < high ? shareBetween(splitOfWhole(d, low), splitOfWhole(d, high)) : 0;
}

constexpr double shareKept(Distribution d) { return shareBetween(d, d.min, d.max); }

constexpr Split splitAt(Distribution d, double x) {
  return d.isTruncated ? Split{shareBetween(d, d.min, constant::least(x, d.max)) / shareKept(d),
                               shareBetween(d, constant::most(x, d.min), d.max) / shareKept(d)}
                       : splitOfWhole(d, x);
}

constexpr bool isInRange(double parameter) {
  return parameter >= -kLargestParameter && parameter <= kLargestParameter;
}

constexpr Fault faultOfEnds(Distribution d) {
  return !d.isTruncated  ? require(splitOfWhole(d, kUnbounded).above < 1e-17, Fault::TooWide)
         : d.min > d.max ? Fault::Backwards
         : !isInRange(d.min) || !isInRange(d.max)
             ? Fault::NotFinite
             : require(shareKept(d) >= kLeastKept, Fault::NothingLeft);
}

constexpr Fault faultOf(Distribution d) {
  return !isInRange(d.first) || !isInRange(d.second) || !isInRange(d.third) ? Fault::NotFinite
         : rulesOf(d.shape).faultOf(d) != Fault::None ? rulesOf(d.shape).faultOf(d)
                                                      : faultOfEnds(d);
}

// The part of a distribution that is drawn from: its limits, its share, and the shares beyond it.
struct Window {
  bool isTruncated;
  float lowest, highest;
  float kept, below, above;
};

constexpr Constants constantsOf(Distribution d) { return rulesOf(d.shape).constantsOf(d); }

constexpr Window windowOf(Distribution d) {
  return d.isTruncated ? Window{true,
                                static_cast<float>(d.min),
                                static_cast<float>(d.max),
                                static_cast<float>(shareKept(d)),
                                static_cast<float>(splitOfWhole(d, d.min).below),
                                static_cast<float>(splitOfWhole(d, d.max).above)}
                       : Window{false, constantsOf(d).lowest, constantsOf(d).highest, 1, 0, 0};
}

template <Shape OfInput>
PORTABLE float draw(Place at, Constants k, Window window) {
  if (window.isTruncated) {
    at.below = fma(at.below, window.kept, window.below);
    at.above = fma(at.above, window.kept, window.above);
  }
  const float value = Law<OfInput>::quantile(at, k);
  return window.isTruncated ? min(max(value, window.lowest), window.highest) : value;
}

}  // namespace law
}  // namespace mc
