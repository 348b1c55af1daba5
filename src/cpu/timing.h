// Times a pass over the trials on the CPU's threads.
#pragma once

#include <functional>

#include "../study/result.h"
#include "parallel.h"

namespace mc {

// `pass` gives its count, which must be the same each time. Fails if OpenMP grants fewer threads.
Result timeOnCpu(Cpu cpu, uint64_t trials, const std::function<uint64_t()>& pass);

}  // namespace mc
