// Overflows that a later step hides, as in `life = c / pow(stress, 5)`, so that no run can count
// them.
//
// A CPU flags an overflow, and if it rounds towards zero it gives the largest float in place of
// infinity. The true step lies between those two. So a flagged trial is worked out both ways, and
// is sound only if they agree, as they do for 1 / (1 + exp(x)).
#pragma once

#include <functional>

#include "description.h"

namespace mc {

struct HiddenOverflow {
  double probability;
  std::vector<float> example;  // the likeliest such trial that was met, or empty
};

// From trials that reach far into the tails, always the same ones. It takes the inputs as
// independent.
HiddenOverflow findHiddenOverflow(const std::vector<ScenarioInput>& inputs,
                                  const std::function<float(const float*)>& valueAt);

}  // namespace mc
