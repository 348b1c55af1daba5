// The end of vocabulary.h: names that a scenario may have its own of, which are then the ones used.
#pragma once

#include <type_traits>

#include "distributions.h"
#include "extended_maths.h"

namespace mc {
namespace defaults {

// NOLINTBEGIN(misc-unused-using-decls)
using distributions::exponential;
using distributions::gumbel;
using distributions::lognormal;
using distributions::triangular;
using distributions::truncated;
using distributions::weibull;
using mc::noValue;
using std::floor;  // exact everywhere
// NOLINTEND(misc-unused-using-decls)

}  // namespace defaults
}  // namespace mc

#ifndef MC_SCENARIO_IS_NESTED
namespace scenario {
#endif

// These hide the platform's functions, yet give way to a scenario's own of the same name: a
// template whose arguments all need converting is the compiler's last choice.
namespace mc_offered {

struct McNumber {
  template <typename Any>
  // NOLINTNEXTLINE(google-explicit-constructor)
  PORTABLE McNumber(Any any) : value(static_cast<float>(any)) {}
  float value;
};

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
