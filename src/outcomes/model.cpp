#include "model.h"

#include "../study/scenario.h"
#include "../study/text.h"

namespace mc {
namespace outcomes {

Model modelOfScenario() {
  Model model = {scenarioHasHit(), inputsPerTrial(), {}, {}};
  for (const ScenarioInput& input : scenarioInputs()) {
    if (!input.isRandom()) continue;
    const uint64_t first = input.firstPosition;
    model.factors.push_back({input.name, {first, first + input.count}});

    Field field = {input.name, input.unit, {}};
    for (int band = 0; band < kBandsPerInput; ++band) {
      field.bandMiddles[band] = quantileOf(input.distribution, (band + 0.5) / kBandsPerInput);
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
