// The trials that `make outcomes` runs, and how its parts have them reduced.
#pragma once

#include <functional>

#include "../method.h"
#include "../totals.h"

namespace mc {
namespace outcomes {

struct Sampling {
  Method method;
  uint64_t trials;

  uint64_t trialsPerReplicate() const { return trials / method.replicates; }
};

using Reduce = std::function<Totals(const Task& task)>;

}  // namespace outcomes
}  // namespace mc
