// What a scenario header is written with. docs/scenarios.md is the guide.
#pragma once

#include "maths.h"

namespace mc {

enum class Shape { Uniform, Fixed, Normal };

struct Distribution {
  Shape shape;
  double first;   // the minimum, the value or the mean
  double second;  // the maximum, the value again or the standard deviation
};

constexpr Distribution fixed(double value) { return {Shape::Fixed, value, value}; }

constexpr Distribution uniform(double min, double max) {
  return {min == max ? Shape::Fixed : Shape::Uniform, min, max};
}

constexpr Distribution normal(double mean, double deviation) {
  return deviation == 0 ? fixed(mean) : Distribution{Shape::Normal, mean, deviation};
}

struct Input {
  const char* name;
  const char* unit;
  Distribution usual;
  Distribution project1;
  bool hasProject1;
};

constexpr Input declareInput(const char* name, const char* unit, Distribution usual) {
  return {name, unit, usual, usual, false};
}

constexpr Input declareInput(const char* name, const char* unit, Distribution usual,
                             Distribution project1) {
  return {name, unit, usual, project1, true};
}

// One input of one trial: a float, with bounds that are known when the program is compiled.
struct Value {
  float value;
  float lowest;
  float highest;

  PORTABLE operator float() const { return value; }  // NOLINT(google-explicit-constructor)
  PORTABLE bool staysWithin(float limit) const { return lowest >= -limit && highest <= limit; }
};

// The same bits as for a float. Where the bounds allow, the compiler drops the range reduction.
PORTABLE float sinDeg(Value angle) {
  return angle.staysWithin(90) ? detail::sinNearZero(angle.value) : sinDeg(angle.value);
}

PORTABLE float cosDeg(Value angle) {
  return angle.staysWithin(90) ? detail::cosNearZero(angle.value) : cosDeg(angle.value);
}

// How a trial ended. However it is made, an outcome whose value is NaN is a miss.
class Outcome {
 public:
  PORTABLE Outcome(float value, bool hit) : value_(value), hit_(hit && value == value) {}

  template <typename Second>
  Outcome(bool hit, Second value) = delete;  // the value comes first

  // A miss with nothing to measure, such as a ball that never arrives.
  PORTABLE static Outcome none() { return {noValue(), false}; }

  // The value top / bottom: a hit when it is within reach of zero, none() unless bottom > 0.
  // The test needs no division, so kernels that only count never divide.
  PORTABLE static Outcome ratioWithin(float top, float bottom, Value reach) {
    return ratioWithinPositive(top, bottom, reach.lowest < 0 ? max(reach, 0) : reach.value);
  }

  PORTABLE static Outcome ratioWithin(float top, float bottom, float reach) {
    return ratioWithinPositive(top, bottom, max(reach, 0));
  }

  PORTABLE float value() const { return value_; }
  PORTABLE bool hit() const { return hit_; }

 private:
  PORTABLE static float noValue() { return floatFromBits(0x7FC00000); }

  PORTABLE static Outcome ratioWithinPositive(float top, float bottom, float reach) {
    Outcome outcome(bottom > 0 ? top / bottom : noValue(), false);
    outcome.hit_ = abs(top) < reach * bottom;
    return outcome;
  }

  float value_;
  bool hit_;
};

// A probability known from elsewhere, to within a tolerance either way.
struct Reference {
  double probability;
  double tolerance;
};

// Gives the distribution in force for the input of that name.
using DistributionOf = Distribution (*)(const char* name);

// What a scenario may leave out. Its own definition of one of these names hides the one here.
namespace defaults {

constexpr double kUnknown = -1;
constexpr Reference kReference = {kUnknown, 0};
constexpr Reference kProject1Reference = {kUnknown, 0};
inline double exactProbability(DistributionOf /*distributionOf*/) { return kUnknown; }

}  // namespace defaults

template <int Position>
struct At {};

}  // namespace mc

// Declares a member of `struct Inputs`, and its description under the next free position.
#define INPUT(name, unit, ...)                                               \
  static constexpr mc::Input describe(mc::At<__COUNTER__ - kFirstCounter>) { \
    return mc::declareInput(#name, unit, __VA_ARGS__);                       \
  }                                                                          \
  mc::Value name

// Inside a scenario a plain sin or log means ours, not the platform's.
namespace scenario {

using namespace mc::defaults;  // NOLINT(google-build-using-namespace)

// NOLINTBEGIN(misc-unused-using-decls)
using mc::abs;
using mc::cos;
using mc::cosDeg;
using mc::DistributionOf;
using mc::exp;
using mc::fixed;
using mc::fma;
using mc::log;
using mc::max;
using mc::min;
using mc::normal;
using mc::Outcome;
using mc::Reference;
using mc::sin;
using mc::sinDeg;
using mc::sqrt;
using mc::tan;
using mc::tanDeg;
using mc::uniform;
using mc::Value;
// NOLINTEND(misc-unused-using-decls)

}  // namespace scenario
