// How far the inputs' resolution could move an answer.
//
// An input moves in steps: its strata, or a float's spacing where that is wider. That matters only
// at an edge, where a miss turns into a hit, since the true edge may lie anywhere between two
// steps. So the probe walks along one input at a time, with the others held at random values, finds
// the edges by bisection, and adds up how much of the distribution is in doubt at each.
//
// An edge that shifts with the other inputs errs both ways. There the probe measures the errors,
// and counts them only if they do not cancel.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "description.h"

namespace mc {

// An input takes one of 2^21 equally likely values, so no share is known more finely than this.
constexpr double kStratumProbability = 1.0 / (1 << kStratumBits);

// How far apart floats of this size are.
double floatSpacingAt(double value);

double shareBetween(const Distribution& distribution, double low, double high);

struct Resolution {
  double atEdges;  // all that is in doubt at the edges that were found
  double shift;  // as much as does not cancel; or if all trials end alike, a hit narrower than one
                 // step
  std::string cause;
};

// Whether the trial with these values, one for each position, is a hit.
using HitTest = std::function<bool(const float* values)>;

Resolution probeResolution(const std::vector<ScenarioInput>& inputs, const HitTest& isHit);

// Sentences on how coarse that input is, and what to do.
std::string remedyForSteps(const ScenarioInput& input);

}  // namespace mc
