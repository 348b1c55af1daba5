// What a distribution is made of. distributions.h defines each of them in these terms.
#pragma once

#include "constant_maths.h"
#include "normal_score.h"

namespace mc {

enum class Shape {
  Uniform,
  Fixed,
  Normal,
  Lognormal,
  Gumbel,
  Triangular,
  Exponential,
  Weibull,
  Pareto,
  Beta,  // from here to Poisson they are tabled
  Pert,
  Gamma,
  Student,
  Poisson,  // from here on they are discrete
  Bernoulli,
  Integers,
  Empirical,
  End  // stays last, to count the others
};

namespace distributions {

// The shares of a distribution on either side of a value.
struct Cdf {
  double below;
  double above;
};

// What src/tools/tabulate has found for a tabled distribution.
struct Tabulation {
  int first;  // its place among the data's floats
  Cdf atMin;
  Cdf atMax;
};

}  // namespace distributions

struct Distribution {
  Shape shape;
  double first;  // the parameters, in the order in which they are written
  double second;
  double third;
  double fourth;
  bool isTruncated;  // to the values from min to max
  double min;
  double max;
  const char* source;  // of measured values: their file, as RANGES names it
  const char* data;    // the bytes of all measured values and tables: see measured_data.h
  distributions::Tabulation table;
};

constexpr bool operator==(Distribution a, Distribution b) {
  return a.shape == b.shape && a.first == b.first && a.second == b.second && a.third == b.third &&
         a.fourth == b.fourth && a.isTruncated == b.isTruncated && a.min == b.min && a.max == b.max;
}

constexpr bool isDiscrete(Distribution d) { return d.shape >= Shape::Poisson; }
constexpr bool isTabled(Distribution d) {
  return d.shape >= Shape::Beta && d.shape <= Shape::Poisson;
}

namespace distributions {

enum class Fault {
  None,
  NotFinite,
  Backwards,
  NotPositive,
  ModeOutside,
  TooWide,
  NothingLeft,
  TooNarrow,
  NotAChance,
  NotWhole,
  CutDiscrete,
  NotAShape,
  NotDegrees,
  NotARate,
  NotTabulated
};

// No draw lies outside lowest to highest. A Family's comment says what a, b and c are.
struct Constants {
  float lowest, highest;
  float a, b, c;
  const char* data;
};

constexpr double kUnbounded = 3e38;

constexpr Constants constants(double lowest, double highest, double a, double b = 0, double c = 0,
                              const char* data = nullptr) {
  return {static_cast<float>(lowest), static_cast<float>(highest), static_cast<float>(a),
          static_cast<float>(b),      static_cast<float>(c),       data};
}

constexpr Distribution of(Shape shape, double first, double second, double third = 0,
                          double fourth = 0) {
  return {shape, first, second, third, fourth, false, 0, 0, nullptr, nullptr, {0, {0, 1}, {1, 0}}};
}

constexpr Fault require(bool holds, Fault otherwise) { return holds ? Fault::None : otherwise; }
constexpr Cdf standardNormalCdf(double z) {
  return {constant::normalAbove(-z), constant::normalAbove(z)};
}
constexpr Cdf mirrored(Cdf cdf) { return {cdf.above, cdf.below}; }

// Exponential, Weibull and Gumbel values are all functions of the hazard, -log(above).
constexpr Cdf cdfAtHazard(double hazard) {
  return {-constant::expLessOne(-hazard), constant::exp(-hazard)};
}

// The first term puts back what was lost in rounding `above` when it is near 1.
PORTABLE float hazardAt(float below, float above) {
  return (below - (1 - above)) - logOfOrdinary(above);
}

PORTABLE float valueAt(const char* data, int place) {
#ifdef __CUDA_ARCH__
  return __ldg(reinterpret_cast<const float*>(data) + place);
#else
  float value;
  memcpy(&value, data + sizeof value * place, sizeof value);
  return value;
#endif
}

constexpr Distribution withData(Distribution d, const char* source, const char* data,
                                Tabulation table) {
  return {d.shape, d.first, d.second, d.third, d.fourth, d.isTruncated,
          d.min,   d.max,   source,   data,    table};
}

// Each Shape has a Family, with these members:
//   kForm        how it is written
//   faultOf      what is wrong with its parameters, if anything
//   cdf          its cumulative distribution function (CDF), in double precision
//   constantsOf  what the compiler works out for `inverseCdf`
//   inverseCdf   the inverse CDF, which turns a uniform into a draw: all that a kernel runs
//   atScore      optional: the draw with a given normal score, if not by way of inverseCdf
template <Shape>
struct Family;

}  // namespace distributions
}  // namespace mc
