// The CDFs of tabled.h. They use constant_maths.h and not the platform's, so that every machine
// makes the same tables. The series and fractions are those of the NIST Handbook, chapter 8.
#include "tabled.h"

namespace mc {
namespace distributions {
namespace {

// Stirling's series, from where it has converged.
double logGamma(double x) {
  if (x < 16) return logGamma(x + 1) - constant::log(x);
  const double s = 1 / (x * x);
  return (x - 0.5) * constant::log(x) - x + 0.9189385332046727 +
         (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s / 1680))) / x;
}

struct Term {
  double above;
  double below;
};

// 1 / (first + above(1) / (below(1) + above(2) / (below(2) + ...))), by Lentz's method.
template <typename TermAt>
double continuedFraction(double first, const TermAt& termAt) {
  double value = 1 / first;
  double tops = 1e300;
  double bottoms = value;
  for (int at = 1; at < 100000 && std::fabs(tops * bottoms - 1) > 1e-15; ++at) {
    const Term term = termAt(at);
    bottoms = 1 / (term.below + term.above * bottoms);
    tops = term.below + term.above / tops;
    value *= tops * bottoms;
  }
  return value;
}

// The incomplete gamma function, from its nearer end.
Cdf gammaCdf(double shape, double x) {
  const double height = constant::exp(shape * constant::log(x) - x - logGamma(shape));
  if (x > shape + 1) {
    const auto termAt = [=](double n) { return Term{n * (shape - n), x + 1 - shape + 2 * n}; };
    const double above = height == 0 ? 0 : height * continuedFraction(x + 1 - shape, termAt);
    return {1 - above, above};
  }
  double sum = 0;
  double term = 1 / shape;
  for (int n = 1; term > 1e-17 * sum; ++n) {
    sum += term;
    term *= x / (shape + n);
  }
  return {height * sum, 1 - height * sum};
}

// The incomplete beta function, likewise. It takes the odds, since x may round to 1.
Cdf betaCdf(double a, double b, double odds) {
  const double x = odds / (1 + odds);
  if (odds > (a + 1) / (b + 1) * (1 + 1e-9)) return mirrored(betaCdf(b, a, 1 / odds));
  const auto termAt = [=](int n) -> Term {
    const int m = n / 2;
    return {x * (n % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) / (a + n - 1) / (a + n), 1};
  };
  const double logHeight = a * constant::log(odds) - (a + b) * constant::logOfOnePlus(odds) +
                           logGamma(a + b) - logGamma(a) - logGamma(b);
  const double below = constant::exp(logHeight) / a * continuedFraction(1, termAt);
  return {below, 1 - below};
}

Cdf studentCdf(double degrees, double t) {
  if (t > 0) return mirrored(studentCdf(degrees, -t));
  const double tail = t * t < 1e-200 ? 0.5 : betaCdf(degrees / 2, 0.5, degrees / (t * t)).below / 2;
  return {tail, 1 - tail};
}

}  // namespace

Cdf workOutCdf(Distribution d, double x) {
  if (d.shape == Shape::Pert) d = Family<Shape::Pert>::asBeta(d);
  if (d.shape == Shape::Student) return studentCdf(d.first, (x - d.second) / d.third);
  if (d.shape == Shape::Poisson)
    return x < 0 ? Cdf{0, 1} : mirrored(gammaCdf(std::floor(x) + 1, d.first));
  if (d.shape == Shape::Gamma) return x <= 0 ? Cdf{0, 1} : gammaCdf(d.first, x / d.second);
  return x <= d.third    ? Cdf{0, 1}
         : x >= d.fourth ? Cdf{1, 0}
                         : betaCdf(d.first, d.second, (x - d.third) / (d.fourth - x));
}

Cdf cdfAtLink(Distribution d, double link) {
  const double grown = constant::exp(link);
  if (d.shape == Shape::Pert) d = Family<Shape::Pert>::asBeta(d);
  if (d.shape == Shape::Student) return studentCdf(d.first, (grown - 1 / grown) / 2);
  if (d.shape == Shape::Poisson)
    return mirrored(gammaCdf(constant::most(d.first, 1) * grown, d.first));
  return d.shape == Shape::Gamma ? gammaCdf(d.first, d.first * grown)
                                 : betaCdf(d.first, d.second, grown);
}

}  // namespace distributions
}  // namespace mc
