#include "input_layout.h"

#include "../scenario/description.h"
#include "../util/text.h"

namespace mc {
namespace {

// A uniform input's bands have round middles, which a float's rounding would spoil.
double middleOfBand(const Distribution& distribution, int band) {
  const double share = (band + 0.5) / kBandsPerInput;
  if (distribution.shape != Shape::Uniform) return quantileOf(distribution, share);
  return distribution.first + (distribution.second - distribution.first) * share;
}

}  // namespace

InputLayout scenarioLayout() {
  InputLayout layout = {scenarioHasHit(), inputsPerTrial(), {}, {}};
  for (const ScenarioInput& input : scenarioInputs()) {
    if (!input.isRandom()) continue;
    const uint64_t first = input.firstPosition;
    layout.factors.push_back({input.name, {first, first + input.count}});

    Dimension dimension = {input.name, input.unit, {}};
    for (int band = 0; band < kBandsPerInput; ++band) {
      dimension.bandMiddles[band] = middleOfBand(input.distribution, band);
    }
    for (int element = 0; element < input.count; ++element) {
      if (input.isArray) dimension.name = input.name + format("[%d]", element);
      layout.dimensions.push_back(dimension);
    }
  }
  return layout;
}

}  // namespace mc
