#include "figure.h"

#include <algorithm>
#include <cmath>

#include "../sobol/replicates.h"

namespace mc {
namespace outcomes {
namespace {

Sums sumWithout(const std::vector<Sums>& parts, const Sums* leftOut) {
  Sums total(parts.front().size());
  for (const Sums& part : parts) {
    if (&part == leftOut) continue;
    for (size_t at = 0; at < total.size(); ++at) total[at] += part[at];
  }
  return total;
}

}  // namespace

int digitsToShow(double size, double step) {
  const double digits = std::floor(std::log10(std::fabs(size))) - std::floor(std::log10(step)) + 1;
  return std::isfinite(digits) ? static_cast<int>(std::min(std::max(digits, 1.0), 15.0)) : 1;
}

Figure jackknife(const std::vector<Sums>& parts,
                 const std::function<double(const Sums&)>& statistic) {
  const double whole = statistic(sumWithout(parts, nullptr));
  const double others = static_cast<double>(parts.size() - 1);
  std::vector<double> pulls;
  pulls.reserve(parts.size());
  for (const Sums& part : parts) {
    pulls.push_back(others * (whole - statistic(sumWithout(parts, &part))));
  }
  return giveOrTake(whole, meanOfReplicates(pulls).halfWidth);
}

}  // namespace outcomes
}  // namespace mc
