#include "statistics.h"

#include <cmath>

namespace mc {

Confidence wilsonInterval(double probability, std::uint64_t trials) {
  const double z2 = kZ95 * kZ95 / static_cast<double>(trials);
  const double middle = (probability + z2 / 2) / (1 + z2);
  const double reach = std::sqrt(z2 * probability * (1 - probability) + z2 * z2 / 4) / (1 + z2);
  return {probability == 0 ? 0 : middle - reach, probability == 1 ? 1 : middle + reach};
}

}  // namespace mc
