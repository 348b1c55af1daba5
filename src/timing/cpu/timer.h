// Times a pass over the trials on the CPU's threads.
#pragma once

#include <functional>

#include "../../util/parallel.h"
#include "../result.h"

namespace mc {

// `work` gives its count, which must be the same each time. Fails if OpenMP grants fewer threads.
Result timeOnCpu(Cpu cpu, uint64_t trials, const std::function<uint64_t()>& work);

}  // namespace mc
