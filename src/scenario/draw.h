// Any distribution, whole or truncated: its faults, its distribution function, and a draw from it.
#pragma once

#include "tabled.h"

namespace mc {
namespace distributions {

// With room to spare, so that scaling a range cannot overflow a float.
constexpr double kLargestParameter = 1e30;

// A truncation must leave this much, so that every draw's share is still well within a float.
constexpr double kLeastKept = 1e-12;

// A Family's members as values, for a shape that is not a template's argument.
struct FamilyFunctions {
  const char* form;
  Fault (*faultOf)(Distribution);
  Cdf (*cdf)(Distribution, double);
  Constants (*constantsOf)(Distribution);
};

template <typename OfShape>
constexpr FamilyFunctions functionsIn() {
  return {OfShape::kForm, &OfShape::faultOf, &OfShape::cdf, &OfShape::constantsOf};
}

constexpr int kShapeCount = static_cast<int>(Shape::End);
using EveryShape = CountUp<kShapeCount>::Type;

// A template, since a plain table would have all its functions compiled into every cell.
template <typename Shapes>
struct Families;

template <int... Index>
struct Families<Indices<Index...>> {
  static constexpr FamilyFunctions kAll[kShapeCount] = {
      functionsIn<Family<static_cast<Shape>(Index)>>()...};
};

template <int... Index>
constexpr FamilyFunctions Families<Indices<Index...>>::kAll[kShapeCount];

constexpr FamilyFunctions familyOf(Shape shape) {
  return Families<EveryShape>::kAll[static_cast<int>(shape)];
}

// Uniform inputs take their strata' midpoints. All other random inputs take tail bits too.
constexpr bool hasTails(Distribution d) {
  return d.shape != Shape::Uniform && d.shape != Shape::Fixed;
}

constexpr Distribution cut(Distribution d, double min, double max) {
  return !hasTails(d) && constant::most(min, d.first) <= constant::least(d.second, max)
             ? uniform(constant::most(min, d.first), constant::least(d.second, max))
             : Distribution{d.shape, d.first, d.second, d.third, d.fourth, true,
                            min,     max,     d.source, d.data,  d.table};
}

// The part of a distribution from min to max. A limit may be infinite. NaN stays, to be refused.
constexpr Distribution truncated(Distribution d, double min, double max) {
  return cut(d, constant::most(min, d.isTruncated ? d.min : -kLargestParameter),
             -constant::most(-max, d.isTruncated ? -d.max : -kLargestParameter));
}

constexpr Cdf untruncatedCdf(Distribution d, double x) { return familyOf(d.shape).cdf(d, x); }

// From the smaller shares, since the others may both round to 1.
constexpr double probabilityBetween(Cdf low, Cdf high) {
  return low.below < 0.5 ? high.below - low.below : low.above - high.above;
}

constexpr double probabilityBetween(Distribution d, double low, double high) {
  return low < high ? probabilityBetween(untruncatedCdf(d, low), untruncatedCdf(d, high)) : 0;
}

constexpr double probabilityKept(Distribution d) { return probabilityBetween(d, d.min, d.max); }

constexpr Cdf cdf(Distribution d, double x) {
  return d.isTruncated
             ? Cdf{probabilityBetween(d, d.min, constant::least(x, d.max)) / probabilityKept(d),
                   probabilityBetween(d, constant::most(x, d.min), d.max) / probabilityKept(d)}
             : untruncatedCdf(d, x);
}

constexpr bool isInRange(double parameter) {
  return parameter >= -kLargestParameter && parameter <= kLargestParameter;
}

// A draw's share is a float, and starts from this. It must leave room for a hundred steps or so.
constexpr double kLeastShareOfTail = 1e-5;
constexpr double smallerTail(Distribution d) {
  return constant::least(untruncatedCdf(d, d.min).below, untruncatedCdf(d, d.max).above);
}

constexpr Fault faultOfEnds(Distribution d) {
  return isDiscrete(d)    ? require(!d.isTruncated, Fault::CutDiscrete)
         : !d.isTruncated ? require(untruncatedCdf(d, kUnbounded).above < 1e-17, Fault::TooWide)
         : d.min > d.max  ? Fault::Backwards
         : !isInRange(d.min) || !isInRange(d.max) ? Fault::NotFinite
         : probabilityKept(d) < kLeastKept
             ? Fault::NothingLeft
             : require(probabilityKept(d) >= kLeastShareOfTail * smallerTail(d), Fault::TooNarrow);
}

constexpr Fault faultOf(Distribution d) {
  return !isInRange(d.first) || !isInRange(d.second) || !isInRange(d.third) || !isInRange(d.fourth)
             ? Fault::NotFinite
         : familyOf(d.shape).faultOf(d) != Fault::None ? familyOf(d.shape).faultOf(d)
                                                       : faultOfEnds(d);
}

// The part of a distribution that is drawn from: its limits, its share, and the shares beyond it.
struct Truncation {
  bool isTruncated;
  float lowest, highest;
  float kept, below, above;
};

constexpr Constants constantsOf(Distribution d) { return familyOf(d.shape).constantsOf(d); }

constexpr Truncation truncationOf(Distribution d) {
  return d.isTruncated ? Truncation{true,
                                    static_cast<float>(d.min),
                                    static_cast<float>(d.max),
                                    static_cast<float>(probabilityKept(d)),
                                    static_cast<float>(untruncatedCdf(d, d.min).below),
                                    static_cast<float>(untruncatedCdf(d, d.max).above)}
                       : Truncation{false, constantsOf(d).lowest, constantsOf(d).highest, 1, 0, 0};
}

// A draw from the part that is kept, as one from the whole.
PORTABLE UniformDraw inWhole(UniformDraw at, Truncation truncation) {
  if (truncation.isTruncated) {
    at.below = fma(at.below, truncation.kept, truncation.below);
    at.above = fma(at.above, truncation.kept, truncation.above);
    at.isKnownInner = false;
  }
  return at;
}

// Rounding may take a value just past a limit.
PORTABLE float withinLimits(float value, Truncation truncation) {
  return truncation.isTruncated ? min(max(value, truncation.lowest), truncation.highest) : value;
}

template <Shape OfInput>
PORTABLE float draw(UniformDraw at, Constants k, Truncation truncation) {
  return withinLimits(Family<OfInput>::inverseCdf(inWhole(at, truncation), k), truncation);
}

// The draw with this normal score, which is within kDeepestNormal. The last argument picks the
// Family's own atScore, if it has one.
template <Shape OfInput>
PORTABLE auto wholeAtScore(float score, Constants k, int /*preferred*/)
    -> decltype(Family<OfInput>::atScore(score, k)) {
  return Family<OfInput>::atScore(score, k);
}

template <Shape OfInput>
PORTABLE float wholeAtScore(float score, Constants k, double /*otherwise*/) {
  return Family<OfInput>::inverseCdf(uniformDrawAt(score), k);
}

// The same for any finite score, and a distribution that may be truncated.
template <Shape OfInput>
PORTABLE float drawAtScore(float anyScore, Constants k, Truncation truncation) {
  const float deepest = kDeepestNormal;
  const float notLow = anyScore > -deepest ? anyScore : -deepest;
  const float score = notLow < deepest ? notLow : deepest;
  if (!truncation.isTruncated) return wholeAtScore<OfInput>(score, k, 0);

  // A share of what is kept must still be one that every inverse CDF can take.
  const float least = kLeastQuantileShare / truncation.kept;
  UniformDraw at = uniformDrawAt(score);
  at.below = at.below > least ? at.below : least;
  at.above = at.above > least ? at.above : least;
  return draw<OfInput>(at, k, truncation);
}

}  // namespace distributions
}  // namespace mc
