#include "checks.h"

#include <algorithm>
#include <cmath>

#include "failure.h"

namespace mc {

const char* nameOf(Basis basis) {
  switch (basis) {
    case Basis::Exact:
      return "exact value";
    case Basis::Stated:
      return "stated reference";
    case Basis::None:
      break;
  }
  fail("the scenario has no reference to name");
}

double nearestWithin(double centre, double tolerance, double to) {
  return std::min(std::max(to, centre - tolerance), centre + tolerance);
}

// Bernstein's inequality. Unlike a count of sigmas, it holds where the binomial is far from normal.
bool isPlausible(uint64_t hits, uint64_t trials, const Expectation& expected) {
  const double n = static_cast<double>(trials);
  const double seen = static_cast<double>(hits) / n;
  const double p = nearestWithin(expected.probability, expected.tolerance, seen);
  const double odds = std::log(2 / 1e-9);
  return std::fabs(seen - p) * n <=
         odds / 3 + std::sqrt(odds * odds / 9 + 2 * odds * n * p * (1 - p));
}

void requirePlausible(uint64_t hits, uint64_t trials, const Expectation& expected) {
  if (isPlausible(hits, trials, expected)) return;
  fail("%" PRIu64 " hits in %" PRIu64
       " trials is a probability of %.9g, too far from the "
       "scenario's %s, %.9g, to be chance",
       hits, trials, static_cast<double>(hits) / static_cast<double>(trials),
       nameOf(expected.basis), expected.probability);
}

void requireHostCount(uint64_t hits, uint64_t hostHits, uint64_t trials) {
  if (hits == hostHits) return;
  const uint64_t difference = hits > hostHits ? hits - hostHits : hostHits - hits;
  const char* cause =
      difference > 4 + trials / 10000
          ? ""
          : ". A difference in so few trials comes from rounding: the usual cause is a scenario "
            "that calls the platform's own maths (sinf, std::exp, powf) instead of the sin, exp "
            "and "
            "pow provided, or one built by hand without -fmad=false";
  fail("counted %" PRIu64 " hits where the host counts %" PRIu64 "%s", hits, hostHits, cause);
}

}  // namespace mc
