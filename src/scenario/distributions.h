// The distributions that an input may have: for each, the function that a scenario calls and its
// Family.
#pragma once

#include "family.h"

namespace mc {
namespace distributions {

constexpr Distribution fixed(double value) { return of(Shape::Fixed, value, value); }

template <>
struct Family<Shape::Fixed> {
  static constexpr const char* kForm = "fixed(value)";
  static constexpr Fault faultOf(Distribution /*d*/) { return Fault::None; }
  static constexpr Cdf cdf(Distribution d, double x) { return x < d.first ? Cdf{0, 1} : Cdf{1, 0}; }
  static constexpr Constants constantsOf(Distribution d) { return constants(d.first, d.first, 0); }
  PORTABLE static float inverseCdf(UniformDraw /*at*/, Constants k) { return k.lowest; }
};

constexpr Distribution uniform(double min, double max) {
  return min == max ? fixed(min) : of(Shape::Uniform, min, max);
}

// a and b carry a stratum's midpoint, from 1 to 1.5, to the range.
template <>
struct Family<Shape::Uniform> {
  static constexpr const char* kForm = "uniform(min,max)";
  static constexpr Fault faultOf(Distribution d) {
    return require(d.first < d.second, Fault::Backwards);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return x <= d.first ? Cdf{0, 1}
           : x >= d.second
               ? Cdf{1, 0}
               : Cdf{(x - d.first) / (d.second - d.first), (d.second - x) / (d.second - d.first)};
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.first, d.second, 2 * (d.second - d.first),
                     d.first - 2 * (d.second - d.first));
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return fma(at.midpoint, k.a, k.b);
  }
  // From the nearer end, and between the strata's midpoints too.
  PORTABLE static float atScore(float score, Constants k) {
    const Shares shares = normalShares(score);
    return fma(score < 0 ? shares.below : -shares.above, 0.5F * k.a,
               score < 0 ? k.lowest : k.highest);
  }
};

constexpr Distribution normal(double mean, double deviation) {
  return deviation == 0 ? fixed(mean) : of(Shape::Normal, mean, deviation);
}

// a is the mean and b the deviation.
template <>
struct Family<Shape::Normal> {
  static constexpr const char* kForm = "normal(mean,deviation)";
  static constexpr double kReach = 1.01 * static_cast<double>(kDeepestNormal);
  static constexpr Fault faultOf(Distribution d) {
    return require(d.second > 0, Fault::NotPositive);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return standardNormalCdf((x - d.first) / d.second);
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.first - kReach * d.second, d.first + kReach * d.second, d.first, d.second);
  }
  PORTABLE static float atScore(float score, Constants k) {
    return k.a == 0 && k.b == 1 ? score : fma(score, k.b, k.a);  // a compiler keeps that fma
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return atScore(normalScoreOf(at), k);
  }
};

// The mean and the deviation are the variable's own, not its logarithm's.
constexpr Distribution lognormal(double mean, double deviation) {
  return deviation == 0 && mean > 0 ? fixed(mean) : of(Shape::Lognormal, mean, deviation);
}

// a is the median and b the logarithm's deviation.
template <>
struct Family<Shape::Lognormal> {
  static constexpr const char* kForm = "lognormal(mean,deviation)";
  static constexpr double logVariance(Distribution d) {
    return constant::logOfOnePlus(constant::square(d.second / d.first));
  }
  static constexpr double median(Distribution d) {
    return d.first * constant::exp(-logVariance(d) / 2);
  }
  static constexpr Fault faultOf(Distribution d) {
    return d.first > 0 && d.second > 0 ? require(d.second <= 1e6 * d.first, Fault::TooWide)
                                       : Fault::NotPositive;
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return x <= 0
               ? Cdf{0, 1}
               : standardNormalCdf(constant::log(x / median(d)) / constant::sqrt(logVariance(d)));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(0, kUnbounded, median(d), constant::sqrt(logVariance(d)));
  }
  PORTABLE static float atScore(float score, Constants k) { return k.a * exp(k.b * score); }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return atScore(normalScoreOf(at), k);
  }
};

constexpr Distribution gumbel(double mean, double deviation) {
  return deviation == 0 ? fixed(mean) : of(Shape::Gumbel, mean, deviation);
}

// Of maxima: the long tail is the upper one. a is the mode and b the scale.
template <>
struct Family<Shape::Gumbel> {
  static constexpr const char* kForm = "gumbel(mean,deviation)";
  static constexpr double scale(Distribution d) {
    return d.second * 0.779696801233676;
  }  // root 6 / pi
  static constexpr double mode(Distribution d) { return d.first - 0.5772156649015329 * scale(d); }
  static constexpr Fault faultOf(Distribution d) {
    return require(d.second > 0, Fault::NotPositive);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return mirrored(cdfAtHazard(constant::exp((mode(d) - x) / scale(d))));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(-kUnbounded, kUnbounded, mode(d), scale(d));
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return fma(logOfOrdinary(hazardAt(at.above, at.below)), -k.b, k.a);
  }
};

constexpr Distribution triangular(double min, double mode, double max) {
  return min == mode && mode == max ? fixed(min) : of(Shape::Triangular, min, mode, max);
}

// a and b are the shares below and above the mode, and c is the width.
template <>
struct Family<Shape::Triangular> {
  static constexpr const char* kForm = "triangular(min,mode,max)";
  static constexpr double width(Distribution d) { return d.third - d.first; }
  static constexpr Cdf corner(double share) { return {share, 1 - share}; }
  static constexpr Fault faultOf(Distribution d) {
    return d.first > d.third
               ? Fault::Backwards
               : require(d.first <= d.second && d.second <= d.third, Fault::ModeOutside);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return x <= d.first   ? Cdf{0, 1}
           : x >= d.third ? Cdf{1, 0}
           : x < d.second
               ? corner(constant::square(x - d.first) / width(d) / (d.second - d.first))
               : mirrored(corner(constant::square(d.third - x) / width(d) / (d.third - d.second)));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.first, d.third, (d.second - d.first) / width(d),
                     (d.third - d.second) / width(d), width(d));
  }
  // Measured from the nearer end, which keeps a tail accurate even when the mode is at that end.
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    const bool lower = at.below < at.above;
    const float near = lower ? at.below : at.above;
    const float toMode = lower ? k.a : k.b;
    const float pastMode = lower ? k.b : k.a;
    const float root = sqrt(near < toMode ? near * toMode : (1 - near) * pastMode);
    const float fromEnd = near < toMode ? root : fma(near, pastMode, toMode) / (1 + root);
    return lower ? fma(fromEnd, k.c, k.lowest) : fma(fromEnd, -k.c, k.highest);
  }
};

constexpr Distribution exponential(double mean) { return of(Shape::Exponential, mean, 0); }

// a is the mean.
template <>
struct Family<Shape::Exponential> {
  static constexpr const char* kForm = "exponential(mean)";
  static constexpr Fault faultOf(Distribution d) {
    return require(d.first > 0, Fault::NotPositive);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return cdfAtHazard(constant::most(x, 0) / d.first);
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(0, kUnbounded, d.first);
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return k.a * hazardAt(at.below, at.above);
  }
};

constexpr Distribution weibull(double shape, double scale) {
  return of(Shape::Weibull, shape, scale);
}

// a is the scale and b is one over the shape.
template <>
struct Family<Shape::Weibull> {
  static constexpr const char* kForm = "weibull(shape,scale)";
  static constexpr Fault faultOf(Distribution d) {
    return d.first > 0 && d.second > 0 ? require(d.first >= 0.05, Fault::TooWide)
                                       : Fault::NotPositive;
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return cdfAtHazard(x <= 0 ? 0 : constant::exp(d.first * constant::log(x / d.second)));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(0, kUnbounded, d.second, 1 / d.first);
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return k.a * exp(k.b * logOfOrdinary(hazardAt(at.below, at.above)));
  }
};

constexpr Distribution pareto(double shape, double scale) {
  return of(Shape::Pareto, shape, scale);
}

// The scale is its least value. a is one over the shape.
template <>
struct Family<Shape::Pareto> {
  static constexpr const char* kForm = "pareto(shape,scale)";
  static constexpr Fault faultOf(Distribution d) {
    return require(d.first > 0 && d.second > 0, Fault::NotPositive);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return cdfAtHazard(x <= d.second ? 0 : d.first * constant::log(x / d.second));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.second, kUnbounded, 1 / d.first);
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return k.lowest * exp(k.a * hazardAt(at.below, at.above));
  }
};

// ---- The discrete ones --------------------------------------------------------------------------

// Each reads a draw's stratum and tail bits as one whole number, so its chances are right to 1e-15.

// For a number of no great size. C++11 cannot call <cmath>'s at compile time.
constexpr double wholePart(double x) { return static_cast<double>(static_cast<std::int64_t>(x)); }
constexpr bool isSmallWhole(double x) { return x >= -8e6 && x <= 8e6 && x == wholePart(x); }

// 1 with the chance p, and otherwise 0.
constexpr Distribution bernoulli(double p) {
  return p == 0 || p == 1 ? fixed(p) : of(Shape::Bernoulli, p, 0);
}

// The top a strata give 1, and so do b / 2^31 of the next.
template <>
struct Family<Shape::Bernoulli> {
  static constexpr const char* kForm = "bernoulli(p)";
  static constexpr double strata(Distribution d) { return d.first * (1 << kStratumBits); }
  static constexpr Fault faultOf(Distribution d) {
    return require(d.first >= 1e-12 && d.first <= 1 - 1e-12, Fault::NotAChance);
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return x < 0 ? Cdf{0, 1} : x < 1 ? Cdf{1 - d.first, d.first} : Cdf{1, 0};
  }
  // The part is counted from whichever end of its stratum is nearer, which c = 1 says is the lower.
  static constexpr Constants constantsOf(double whole, double part) {
    return constants(0, 1, whole, constant::least(part, 1 - part) * 2147483648.0, part > 0.5);
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constantsOf(wholePart(strata(d)), strata(d) - wholePart(strata(d)));
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    const uint32_t fromTop = (kStratumMask >> 1) - stratumOf(at.midpoint);
    const uint32_t part = static_cast<uint32_t>(k.b);
    const uint32_t limit = k.c == 1 ? 0x80000000 - part : part;
    return fromTop < static_cast<uint32_t>(k.a) + (~at.tailBits >> 1 < limit ? 1 : 0) ? 1 : 0;
  }
};

// The whole numbers from min to max, both included.
constexpr Distribution integers(double min, double max) {
  return min == max && isSmallWhole(min) ? fixed(min) : of(Shape::Integers, min, max);
}

// a is how many there are.
template <>
struct Family<Shape::Integers> {
  static constexpr const char* kForm = "integers(min,max)";
  static constexpr double count(Distribution d) { return d.second - d.first + 1; }
  static constexpr Cdf cdfAfter(double passed, double all) {
    return {passed / all, (all - passed) / all};
  }
  static constexpr Fault faultOf(Distribution d) {
    return isSmallWhole(d.first) && isSmallWhole(d.second)
               ? require(d.first < d.second, Fault::Backwards)
               : Fault::NotWhole;
  }
  static constexpr Cdf cdf(Distribution d, double x) {
    return cdfAfter(x < d.first ? 0 : wholePart(constant::least(x, d.second) - d.first) + 1,
                    count(d));
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(d.first, d.second, count(d));
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return k.lowest + static_cast<float>(choiceOf(at, static_cast<uint32_t>(k.a)));
  }
};

// Measured values, which are `count` of the data's floats, sorted: see measured_data.h.
constexpr Distribution measured(const char* source, const char* data, int first, int count) {
  return withData(of(Shape::Empirical, first, count), source, data, {});
}

// a is the first value's place in the data, and b is how many there are.
template <>
struct Family<Shape::Empirical> {
  static constexpr const char* kForm = "empirical(file,column)";
  static constexpr Fault faultOf(Distribution /*d*/) { return Fault::None; }
  static Cdf cdf(Distribution d, double x) {
    int passed = 0;
    for (int end = static_cast<int>(d.second); passed < end;) {
      const int middle = (passed + end) / 2;
      if (static_cast<double>(valueAt(d.data, static_cast<int>(d.first) + middle)) <= x) {
        passed = middle + 1;
      } else {
        end = middle;
      }
    }
    return Family<Shape::Integers>::cdfAfter(passed, d.second);
  }
  static constexpr Constants constantsOf(Distribution d) {
    return constants(-kUnbounded, kUnbounded, d.first, d.second, 0, d.data);
  }
  PORTABLE static float inverseCdf(UniformDraw at, Constants k) {
    return valueAt(k.data, static_cast<int>(k.a) + choiceOf(at, static_cast<uint32_t>(k.b)));
  }
};

}  // namespace distributions
}  // namespace mc
