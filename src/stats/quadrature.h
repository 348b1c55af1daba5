// Averages of piecewise smooth functions, by adaptive Gauss-Legendre quadrature.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

namespace mc {

struct Interval {
  double low;
  double high;

  double width() const { return high - low; }
};

using Integrand = std::function<double(double)>;

namespace detail {

// The 5-point rule, halving the interval until the 4-point rule agrees with it.
inline double integrate(const Integrand& f, Interval over, double tolerance, int halvingsLeft) {
  const double half = over.width() / 2;
  const double middle = over.low + half;
  const auto pair = [&](double node) { return f(middle - node * half) + f(middle + node * half); };
  const double coarse =
      0.6521451548625461 * pair(0.3399810435848563) + 0.3478548451374538 * pair(0.8611363115940526);
  const double fine = 0.5688888888888889 * f(middle) +
                      0.4786286704993665 * pair(0.5384693101056831) +
                      0.2369268850561891 * pair(0.9061798459386640);
  if (std::fabs(fine - coarse) * half <= tolerance || halvingsLeft == 0) return fine * half;
  return integrate(f, {over.low, middle}, tolerance, halvingsLeft - 1) +
         integrate(f, {middle, over.high}, tolerance, halvingsLeft - 1);
}

}  // namespace detail

// The mean of a function with values from 0 to 1, smooth but for `kinks`. Knowing those makes the
// rule converge fast, and keeps it from stepping over a narrow region where f is not zero. Kinks
// that are NaN or outside the interval are ignored.
inline double meanOver(Interval over, const std::vector<double>& kinks, const Integrand& f) {
  if (over.width() == 0) return f(over.low);
  double sum = 0;
  for (Interval piece = over; piece.low < over.high; piece = {piece.high, over.high}) {
    for (const double kink : kinks) {
      if (kink > piece.low && kink < piece.high) piece.high = kink;
    }
    sum += detail::integrate(f, piece, 2e-9 * over.width(), 20);
  }
  return sum / over.width();
}

}  // namespace mc
