// What a scenario header is written with. docs/scenarios.md is the guide.
#pragma once

#include <type_traits>

#include "accidents.h"
#include "distributions.h"
#include "draw.h"
#include "maths.h"

namespace mc {

using distributions::fixed;
using distributions::normal;
using distributions::uniform;

constexpr int kMaxInputs = 128;

// One INPUT or INPUTS line.
struct Declaration {
  const char* name;
  const char* unit;
  bool isArray;
  int count;
  Distribution usual;
  Distribution project1;
  bool hasProject1;
};

constexpr Declaration declare(const char* name, const char* unit, bool isArray, int count,
                              Distribution usual) {
  return {name, unit, isArray, count, usual, usual, false};
}

constexpr Declaration declare(const char* name, const char* unit, bool isArray, int count,
                              Distribution usual, Distribution project1) {
  return {name, unit, isArray, count, usual, project1, true};
}

// One input of one trial: a float, with bounds that are known when the program is compiled.
struct Value {
  float value;
  float lowest;
  float highest;

  PORTABLE operator float() const { return value; }  // NOLINT(google-explicit-constructor)
  PORTABLE bool staysWithin(float limit) const { return lowest >= -limit && highest <= limit; }

  // At least the size of any value, and never so small that a product of two underflows.
  PORTABLE float largest() const { return max(max(-lowest, highest), 1e-15F); }
};

// The same bits as for a float. Where the bounds allow, the compiler drops the range reduction.
PORTABLE float sinDeg(Value angle) {
  return angle.staysWithin(90) ? detail::sinNearZero(angle.value) : sinDeg(angle.value);
}

PORTABLE float cosDeg(Value angle) {
  return angle.staysWithin(90) ? detail::cosNearZero(angle.value) : cosDeg(angle.value);
}

// What an `outcome` that returns a value alone gives for a trial with nothing to measure.
PORTABLE float noValue() { return floatFromBits(kBitsOfNoValue); }

// How a trial ended.
class Outcome {
 public:
  PORTABLE Outcome(float value, bool hit) : Outcome(value, value, 1, hit) {}

  template <typename Second>
  Outcome(bool hit, Second value) = delete;  // the value comes first

  // NOLINTNEXTLINE(google-explicit-constructor)
  Outcome(float value) = delete;  // to return a value alone, declare `outcome` as a float

  // A miss with nothing to measure, such as a ball that never arrives.
  PORTABLE static Outcome none() { return {noValue(), 0, 1, false}; }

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

  // Is an accident if the value is, but takes no division.
  PORTABLE float undivided() const { return bottom_ <= 0 ? 0 : isFinite(bottom_) ? top_ : bottom_; }

  // Cheaper still. The sum is not finite if there was an accident, and now and then if there was
  // none.
  PORTABLE float addedTo(float alarm) const { return fma(top_, bottom_, alarm); }

 private:
  PORTABLE Outcome(float value, float top, float bottom, bool hit)
      : value_(value), top_(top), bottom_(bottom), hit_(hit) {}

  PORTABLE static Outcome ratioWithinPositive(float top, float bottom, float reach) {
    const float ratio = top / bottom;
    return {bottom <= 0 ? noValue() : ratio, top, bottom, abs(top) < reach * bottom};
  }

  float value_;
  float top_;
  float bottom_;
  bool hit_;
};

// From inputs that are known only roughly. The trial is a hit if the true margin is negative, and
// that lies within `bound` of `rough`.
struct Margin {
  float rough;
  float bound;

  PORTABLE bool isSureHit() const { return rough < -bound; }
  PORTABLE bool isInDoubt() const { return !(abs(rough) > bound); }  // as a NaN is
};

// A probability known from elsewhere, to within a tolerance either way.
struct Reference {
  double probability;
  double tolerance;
};

// Apart from mc, which a scenario with its own Correlation may be using.
namespace copula {

// A rank correlation between two inputs. An array's name stands for each of its elements, and
// "z[3]" for one.
struct Correlation {
  const char* first;
  const char* second;
  double rank;
};

}  // namespace copula

// Gives the distribution in force for the input of that name.
using DistributionOf = Distribution (*)(const char* name);

namespace more {

struct Number {
  template <typename Any>
  // NOLINTNEXTLINE(google-explicit-constructor)
  PORTABLE Number(Any any) : value(static_cast<float>(any)) {}
  float value;
};

// Of three or more. If `rest` began at the third, these would match better than a header's own.
#define MC_OF_SEVERAL(choose)                                                       \
  template <int = 0>                                                                \
  PORTABLE float choose(Number a, Number b, Number c) {                             \
    return mc::choose(mc::choose(a.value, b.value), c.value);                       \
  }                                                                                 \
  template <int = 0>                                                                \
  PORTABLE float choose(Number a, Number b, Number c, Number d) {                   \
    return mc::choose(more::choose(a, b, c), d.value);                              \
  }                                                                                 \
  template <int = 0>                                                                \
  PORTABLE float choose(Number a, Number b, Number c, Number d, Number e) {         \
    return mc::choose(more::choose(a, b, c, d), e.value);                           \
  }                                                                                 \
  template <typename... Rest>                                                       \
  PORTABLE float choose(Number a, Number b, Number c, Number d, Number e, Number f, \
                        Rest... rest) {                                             \
    float chosen = more::choose(a, b, c, d, e);                                     \
    chosen = mc::choose(chosen, f.value);                                           \
    MC_FOR_EACH(chosen = mc::choose(chosen, Number(rest).value));                   \
    return chosen;                                                                  \
  }
MC_OF_SEVERAL(min)
MC_OF_SEVERAL(max)
#undef MC_OF_SEVERAL

}  // namespace more

// What a scenario may leave out, or have its own of. Its definition hides the one here.
namespace defaults {

// NOLINTBEGIN(misc-unused-using-decls)
using copula::Correlation;
using distributions::bernoulli;
using distributions::beta;
using distributions::exponential;
using distributions::gamma;
using distributions::gumbel;
using distributions::integers;
using distributions::lognormal;
using distributions::pareto;
using distributions::pert;
using distributions::poisson;
using distributions::student;
using distributions::triangular;
using distributions::truncated;
using distributions::weibull;
using mc::Margin;
using mc::noValue;
using std::floor;  // exact everywhere
// NOLINTEND(misc-unused-using-decls)

constexpr float kPi = 3.14159265F;

// The share of the standard normal distribution that lies below z.
template <int = 0>
PORTABLE float normalCdf(more::Number z) {
  return normalShares(z.value).below;
}

constexpr char kStory[] = "";
constexpr double kUnknown = -1;
constexpr Reference kReference = {kUnknown, 0};
constexpr Reference kProject1Reference = {kUnknown, 0};
inline double exactProbability(DistributionOf /*distributionOf*/) { return kUnknown; }

struct NoMargin : Margin {};
template <typename Inputs>
PORTABLE NoMargin roughMargin(const Inputs& /*in*/, const Inputs& /*error*/) {
  return {};
}

}  // namespace defaults

template <int Index>
struct At {};

}  // namespace mc

// Each declares a member of `struct Inputs`: one input, or an array of independent ones.
#define INPUT(name, unit, ...) \
  MC_DESCRIBE(__COUNTER__ - kFirstCounter, name, unit, false, 1, __VA_ARGS__) mc::Value name
#define INPUTS(name, count, unit, ...) \
  MC_DESCRIBE(__COUNTER__ - kFirstCounter, name, unit, true, count, __VA_ARGS__) float name[count]

// What goes with that member, under the next free index: its description, a way to set it, and the
// checks of the distribution in force. Those are here because only here can they name the input.
#define MC_DESCRIBE(index, name, unit, isArray, count, ...)                                       \
  static constexpr mc::Declaration mcDescribe(mc::At<index>) {                                    \
    return mc::declare(#name, unit, isArray, count, __VA_ARGS__);                                 \
  }                                                                                               \
  template <typename McSetter>                                                                    \
  PORTABLE void mcSet(mc::At<index>, const McSetter& mcSetter) {                                  \
    mcSetter(this->name);                                                                         \
  }                                                                                               \
  template <mc::distributions::Fault McFault, bool McIsTooMany>                                   \
  static constexpr bool mcCheck(mc::At<index>) {                                                  \
    MC_REFUSE(name, NotFinite, "must have finite parameters (at most 1e30)");                     \
    MC_REFUSE(name, Backwards, "has its minimum above its maximum");                              \
    MC_REFUSE(name, NotPositive, "has a mean, deviation, shape or scale that must be positive");  \
    MC_REFUSE(name, ModeOutside, "has its mode outside its minimum and maximum");                 \
    MC_REFUSE(name, TooWide, "is spread too widely for a float");                                 \
    MC_REFUSE(name, NothingLeft, "is truncated to less than 1e-12 of its distribution");          \
    MC_REFUSE(name, TooNarrow, "is truncated too narrowly for a float: use uniform");             \
    MC_REFUSE(name, NotAChance, "needs a chance of 0, 1, or from 1e-12 to 1 - 1e-12");            \
    MC_REFUSE(name, NotWhole, "needs whole numbers from -8000000 to 8000000");                    \
    MC_REFUSE(name, CutDiscrete, "is discrete, and so cannot be truncated");                      \
    MC_REFUSE(name, NotAShape, "needs shapes from 0.05 to 1e6");                                  \
    MC_REFUSE(name, NotDegrees, "needs from 1 to 1e6 degrees of freedom");                        \
    MC_REFUSE(name, NotARate, "needs a mean of 0, or from 1e-12 to 1e6");                         \
    MC_REFUSE(name, NotTabulated, "needs a table that only make can work out");                   \
    static_assert(!McIsTooMany, "input " #name " takes the scenario past 128 inputs");            \
    static_assert((count) >= 1, "input " #name " needs a count of at least 1");                   \
    return true;                                                                                  \
  }                                                                                               \
  template <bool McIsPossible>                                                                    \
  static constexpr bool mcCheckCorrelations(mc::At<index>) {                                      \
    static_assert(McIsPossible,                                                                   \
                  "input " #name " is one of a set whose correlations no Gaussian copula gives"); \
    return true;                                                                                  \
  }
#define MC_REFUSE(name, fault, reason) \
  static_assert(McFault != mc::distributions::Fault::fault, "input " #name " " reason)

// From C++17 on, the scenario's namespace lies inside mc_offered, so that any
// name of its own simply hides one of those. Before that they meet in one scope, and may clash.
#if __cplusplus >= 201703L
#define MC_SCENARIO_IS_NESTED
#define MC_SCENARIO mc_offered::mc_scenario
namespace MC_SCENARIO {}
namespace scenario = MC_SCENARIO;
#else
#define MC_SCENARIO scenario
#endif

// Inside a scenario a plain sin or log means ours, not the platform's.
namespace MC_SCENARIO {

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
using mc::more::max;
using mc::more::min;
// NOLINTEND(misc-unused-using-decls)

}  // namespace MC_SCENARIO

#ifndef MC_SCENARIO_IS_NESTED
namespace scenario {
#endif

// These hide the platform's functions, yet give way to a scenario's own of the same name: a
// template whose arguments all need converting is the compiler's last choice.
namespace mc_offered {

using McNumber = mc::more::Number;

template <int = 0>
PORTABLE float pow(McNumber x, McNumber y) {
  return mc::more::pow(x.value, y.value);
}
template <int = 0>
PORTABLE float atan2(McNumber y, McNumber x) {
  return mc::more::atan2(y.value, x.value);
}
template <int = 0>
PORTABLE float atan(McNumber x) {
  return mc::more::atan(x.value);
}
template <int = 0>
PORTABLE float asin(McNumber x) {
  return mc::more::asin(x.value);
}
template <int = 0>
PORTABLE float acos(McNumber x) {
  return mc::more::acos(x.value);
}

// A call with no float in it, as in exactProbability, must not lose half its digits.
struct McDouble {
  template <typename Any, typename = typename std::enable_if<std::is_same<Any, double>::value ||
                                                             std::is_integral<Any>::value>::type>
  // NOLINTNEXTLINE(google-explicit-constructor)
  PORTABLE McDouble(Any any) : value(static_cast<double>(any)) {}
  double value;
};

PORTABLE double pow(McDouble x, McDouble y) { return ::pow(x.value, y.value); }
PORTABLE double atan2(McDouble y, McDouble x) { return ::atan2(y.value, x.value); }
PORTABLE double atan(McDouble x) { return ::atan(x.value); }
PORTABLE double asin(McDouble x) { return ::asin(x.value); }
PORTABLE double acos(McDouble x) { return ::acos(x.value); }

}  // namespace mc_offered

#ifndef MC_SCENARIO_IS_NESTED
using namespace mc_offered;  // NOLINT(google-build-using-namespace)
}  // namespace scenario
#endif
