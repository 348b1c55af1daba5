// Finds hits, however rare, with no starting point and no gradient.
//
// Each route is sequential Monte Carlo (Del Moral, Doucet and Jasra, 2006): it starts where hits
// are common, and carries a population of points by small steps to the true distribution. The
// routes are blind in different ways, so all are taken:
//
//   by widening   makes every input wider until it meets hits, then narrows them again
//   by the value  follows the value up, down or to zero: subset simulation (Au and Beck, 2001)
#pragma once

#include "points.h"

namespace mc {
namespace importance {

// What the inputs' deviations are multiplied by. 1 is here, as widening can make an event rarer.
constexpr float kWidenings[] = {1, 1.5F, 2.25F, 3.5F, 5};

// Roughly a sample of the inputs' own distribution, given a hit. It is empty if none was found.
struct Sample {
  Points hits;
  double probability;  // of a hit, give or take a factor of two
};

Sample explore(Context& context);

}  // namespace importance
}  // namespace mc
