#include "overflow.h"

#include <cfenv>
#include <cmath>

#include "../util/generators.h"
#include "draws.h"

namespace mc {
namespace {

constexpr uint32_t kScouts = 1 << 12;  // if none of these overflows, that is all
constexpr uint32_t kOverflowTrials = 1 << 17;
constexpr double kWidening = 4;

// Importance sampling, with every input's normal score made wider in half of the trials, and one
// input's in the rest.
class WideTrials {
 public:
  explicit WideTrials(const std::vector<ScenarioInput>& inputs) : draws_(drawsOf(inputs)) {}

  // Gives its weight.
  double draw(uint32_t trial, std::vector<float>& values) const {
    values.resize(draws_.size());
    double gainOfAll = 1;
    double gainOfOne = 0;
    for (uint32_t at = 0; at < draws_.size(); ++at) {
      const bool isWide = trial % 2 == 0 || trial / 2 % draws_.size() == at;
      const uint32_t word = philox({trial, at, 0, 0}, 0).x;
      const double score = standard_[word * (Draws::kCount >> 32)] * (isWide ? kWidening : 1);
      values[at] = draws_[at].atNormal(static_cast<float>(score));
      const double gain = std::exp(score * score / 2 * (1 - 1 / kWidening / kWidening)) / kWidening;
      gainOfAll *= gain;
      gainOfOne += gain / static_cast<double>(draws_.size());
    }
    return 2 / (gainOfAll + gainOfOne);
  }

 private:
  Draws standard_{distributions::normal(0, 1)};
  std::vector<Draws> draws_;
};

bool differ(double one, double other) {
  return !(std::fabs(one - other) <= 0.01 * std::fabs(one) + 1e-30);
}

}  // namespace

HiddenOverflow findHiddenOverflow(const std::vector<ScenarioInput>& inputs,
                                  const std::function<float(const float*)>& valueAt) {
  const WideTrials trials(inputs);
  HiddenOverflow found = {0, {}};
  uint32_t flagged = 0;
  uint32_t unsound = 0;
  double heaviest = 0;
  std::vector<float> values;
  for (uint32_t trial = 0; trial < (flagged > 0 ? kOverflowTrials : kScouts); ++trial) {
    const double weight = trials.draw(trial, values);
    std::feclearexcept(FE_OVERFLOW);
    const float value = valueAt(values.data());
    if (std::fetestexcept(FE_OVERFLOW) == 0 || !std::isfinite(value)) continue;
    ++flagged;
    std::fesetround(FE_TOWARDZERO);
    const float saturated = valueAt(values.data());
    std::fesetround(FE_TONEAREST);
    if (!differ(value, saturated)) continue;
    ++unsound;
    found.probability += weight / kOverflowTrials;
    if (weight > heaviest) found.example = values;
    heaviest = std::max(heaviest, weight);
  }
  // The other rounding alone moves the odd value that is nearly 0.
  return unsound > flagged / 100 ? found : HiddenOverflow{0, {}};
}

}  // namespace mc
