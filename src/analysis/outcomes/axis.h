// The choice of the histogram's axis.
#pragma once

#include "../reducers.h"
#include "percentiles.h"

namespace mc {
namespace outcomes {

// From the least value to the greatest, except that a long tail is cut where it would squeeze the
// rest into a few bins.
Axis chooseAxis(const Percentiles& percentiles);

}  // namespace outcomes
}  // namespace mc
