// The scenario as the rest of this folder sees it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "../study/range.h"
#include "passes.h"

namespace mc {
namespace outcomes {

// One random number of a trial: an input, or an element of an array.
struct Field {
  std::string name;
  std::string unit;
  std::array<double, kBandsPerInput> bandMiddles;
};

// What gets a pair of indices: a random input, or a whole array.
struct Factor {
  std::string name;
  Range inputs;
};

struct Model {
  bool hasHit;
  int inputCount;
  std::vector<Field> fields;
  std::vector<Factor> factors;

  // A band holds the share of hits, so without a hit there are none.
  int bandedFields() const { return hasHit ? static_cast<int>(fields.size()) : 0; }
};

Model modelOfScenario();

}  // namespace outcomes
}  // namespace mc
