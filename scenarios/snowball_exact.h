// The snowball's exact probability, for any uniform or fixed inputs.
//
// With ty, sv and theta held, the ball crosses the truck's line at a known x and time t, and hits
// when |x - tx - txv t| < halflen. That is linear in the other three inputs, so its probability has
// a closed form. Quadrature then averages it over sv, ty and theta.
#pragma once

// Only the library calls this, and it would double the compile time of every cell of a sweep.
#ifndef LIBRARY_IS_LINKED

#include <algorithm>
#include <utility>

#include "../src/scenario/vocabulary.h"
#include "../src/stats/quadrature.h"

namespace snowball {

using mc::Interval;

struct Ranges {
  Interval tx, txv, ty, sv, theta, halflen;
};

// P(U[0, a] + U[0, b] + U[0, c] < x). Each step averages the next over the widest term left, which
// stays accurate when the widths are far apart or zero.
inline double sumOfUniformsBelow(double x, double a, double b, double c) {
  if (x <= 0) return 0;
  if (x >= a + b + c) return 1;
  if (a < b) std::swap(a, b);
  if (b < c) std::swap(b, c);
  if (a < b) std::swap(a, b);
  const auto ofOneIntegratedTwice = [=](double y) -> double {
    if (y <= 0) return 0;
    return y < c ? y * y * y / (6 * c) : (y - c / 2) * (y - c / 2) / 2 + c * c / 24;
  };
  const auto ofTwoIntegrated = [=](double y) -> double {
    if (y <= 0) return 0;
    if (y >= b + c) return y - (b + c) / 2;
    return (ofOneIntegratedTwice(y) - ofOneIntegratedTwice(y - b)) / b;
  };
  return (ofTwoIntegrated(x) - ofTwoIntegrated(x - a)) / a;
}

class ExactProbability {
 public:
  explicit ExactProbability(const Ranges& ranges) : in_(ranges) {
    // A truck of negative length is never hit.
    if (in_.halflen.low < 0) {
      shareWithLength_ = in_.halflen.high > 0 ? in_.halflen.high / in_.halflen.width() : 0;
      in_.halflen = {0, std::max(in_.halflen.high, 0.0)};
    }
    for (const double tx : {in_.tx.low, in_.tx.high}) {
      for (const double txv : {in_.txv.low, in_.txv.high}) {
        for (const double halflen : {in_.halflen.low, in_.halflen.high}) {
          ends_.push_back({tx - halflen, txv});
          ends_.push_back({tx + halflen, txv});
        }
      }
    }
  }

  double operator()() const {
    const double start = std::fmod(in_.theta.low, 360);
    const double rest = std::fmod(in_.theta.width(), 360);
    const double overRest = overTheta({start, start + rest});
    if (in_.theta.width() < 360) return shareWithLength_ * overRest;
    const double shareOfRest = rest / in_.theta.width();
    return shareWithLength_ * (shareOfRest * overRest + (1 - shareOfRest) * overTheta({0, 360}));
  }

 private:
  // An end of the truck with its inputs at their extremes. The integrands have a kink wherever the
  // ball just meets one: ty (sv cos - velocity) = start sv sin. Each level solves that for its
  // input.
  struct TruckEnd {
    double start;
    double velocity;
  };

  struct Direction {
    double cos;
    double sin;
  };

  static constexpr double kRadiansPerDegree = 0.017453292519943295;

  double overTheta(Interval theta) const {
    std::vector<double> kinks;
    const auto addEveryTurn = [&](double degrees) {
      for (int turn = -2; turn <= 3; ++turn) kinks.push_back(degrees + 360 * turn);
    };
    addEveryTurn(0);
    addEveryTurn(180);
    for (const TruckEnd& end : ends_) {
      for (const double ty : {in_.ty.low, in_.ty.high}) {
        for (const double sv : {in_.sv.low, in_.sv.high}) {
          const double phase = std::atan2(end.start, ty);
          const double swing = std::acos(ty * end.velocity / (sv * std::hypot(ty, end.start)));
          addEveryTurn((swing - phase) / kRadiansPerDegree);
          addEveryTurn((-swing - phase) / kRadiansPerDegree);
        }
      }
    }
    return mc::meanOver(theta, kinks, [this](double degrees) -> double {
      const double radians = degrees * kRadiansPerDegree;
      return std::fmod(degrees, 180) == 0 ? 0 : overTy({std::cos(radians), std::sin(radians)});
    });
  }

  double overTy(Direction aim) const {
    std::vector<double> kinks(1, 0.0);
    for (const TruckEnd& end : ends_) {
      for (const double sv : {in_.sv.low, in_.sv.high}) {
        kinks.push_back(end.start * sv * aim.sin / (sv * aim.cos - end.velocity));
      }
    }
    return mc::meanOver(in_.ty, kinks, [&](double ty) { return overSv(aim, ty); });
  }

  double overSv(Direction aim, double ty) const {
    std::vector<double> kinks(1, 0.0);
    for (const TruckEnd& end : ends_) {
      kinks.push_back(ty * end.velocity / (ty * aim.cos - end.start * aim.sin));
    }
    return mc::meanOver(in_.sv, kinks, [&](double sv) { return overTruck(aim, ty, sv); });
  }

  double overTruck(Direction aim, double ty, double sv) const {
    const double vy = sv * aim.sin;
    if ((ty < 0 ? -vy : vy) <= 0) return 0;
    const double t = ty / vy;
    const double lead = (sv * aim.cos - in_.txv.low) * t - in_.tx.low;
    const auto endIsBehind = [&](double x) {
      return sumOfUniformsBelow(x, in_.tx.width(), in_.txv.width() * t, in_.halflen.width());
    };
    return endIsBehind(lead + in_.halflen.high) - endIsBehind(lead - in_.halflen.low);
  }

  Ranges in_;
  double shareWithLength_ = 1;
  std::vector<TruckEnd> ends_;
};

}  // namespace snowball

namespace scenario {

inline double exactProbability(DistributionOf distributionOf) {
  bool allUniform = true;
  const auto rangeOf = [&](const char* name) -> mc::Interval {
    const mc::Distribution distribution = distributionOf(name);
    allUniform = allUniform && (distribution.shape == mc::Shape::Uniform ||
                                distribution.shape == mc::Shape::Fixed);
    return {distribution.first, distribution.second};
  };
  const snowball::Ranges ranges = {rangeOf("tx"), rangeOf("txv"),   rangeOf("ty"),
                                   rangeOf("sv"), rangeOf("theta"), rangeOf("halflen")};
  return allUniform ? snowball::ExactProbability(ranges)() : kUnknown;
}

}  // namespace scenario

#endif
