#include "input_layout.h"

#include <cmath>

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

std::vector<BandEnds> endsOfBands(const ScenarioInput& input) {
  std::vector<BandEnds> ends;
  for (int band = 0; band < kBandsPerInput && input.isDiscrete(); ++band) {
    const double start = static_cast<double>(band) / kBandsPerInput;
    const double last = std::nextafter(start + 1.0 / kBandsPerInput, 0.0);
    ends.push_back({quantileOf(input.distribution, start), quantileOf(input.distribution, last)});
  }
  return ends;
}

// The dot keeps it apart from the trial's own value and hit, and from every other input.
std::string columnOf(const std::string& name) {
  return name == "value" || name == "hit" ? "in." + name : name;
}

std::vector<Factor> listFactors() {
  const std::vector<int> groups = correlatedGroups();
  std::vector<Factor> factors;
  for (size_t first = 0; first < groups.size(); ++first) {
    Strings names;
    std::vector<int> positions;
    for (size_t index = first; index < groups.size(); ++index) {
      const ScenarioInput& input = scenarioInputs()[index];
      if (static_cast<size_t>(groups[index]) != first || !input.isRandom()) continue;
      names.emplace_back(input.name);
      for (int element = 0; element < input.count; ++element)
        positions.push_back(input.firstPosition + element);
    }
    if (!names.empty()) factors.push_back({join(names, "+"), positions, names.size() > 1});
  }
  return factors;
}

}  // namespace

InputLayout scenarioLayout() {
  InputLayout layout = {scenarioHasHit(), inputsPerTrial(), {}, listFactors(), {}};
  for (const ScenarioInput& input : scenarioInputs()) {
    std::array<double, kBandsPerInput> middles = {};
    for (int band = 0; band < kBandsPerInput; ++band) {
      middles[band] = middleOfBand(input.distribution, band);
    }
    for (int element = 0; element < input.count; ++element) {
      const std::string name = input.nameAt(element);
      layout.columns.push_back(columnOf(name));
      if (input.isRandom())
        layout.dimensions.push_back(
            {name, input.unit, middles, input.firstPosition + element, endsOfBands(input)});
    }
  }
  return layout;
}

}  // namespace mc
