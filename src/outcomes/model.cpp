#include "model.h"

#include "../study/scenario.h"
#include "../study/text.h"

namespace mc {
namespace outcomes {
namespace {

// A uniform input's bands have round middles, which a float's rounding would spoil.
double middleOfBand(const Distribution& distribution, int band) {
  const double share = (band + 0.5) / kBandsPerInput;
  if (distribution.shape != Shape::Uniform) return quantileOf(distribution, share);
  return distribution.first + (distribution.second - distribution.first) * share;
}

}  // namespace

Model modelOfScenario() {
  Model model = {scenarioHasHit(), inputsPerTrial(), {}, {}};
  for (const ScenarioInput& input : scenarioInputs()) {
    if (!input.isRandom()) continue;
    const uint64_t first = input.firstPosition;
    model.factors.push_back({input.name, {first, first + input.count}});

    Field field = {input.name, input.unit, {}};
    for (int band = 0; band < kBandsPerInput; ++band) {
      field.bandMiddles[band] = middleOfBand(input.distribution, band);
    }
    for (int element = 0; element < input.count; ++element) {
      if (input.isArray) field.name = input.name + format("[%d]", element);
      model.fields.push_back(field);
    }
  }
  return model;
}

}  // namespace outcomes
}  // namespace mc
