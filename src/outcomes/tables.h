// Runs a tally on either processor, checks it and prints its three tables.
#pragma once

#include <array>
#include <functional>

#include "../study/options.h"
#include "tally.h"

namespace mc {

using Counters = std::array<uint64_t, kCounterCount>;

// Adds the trials to the counters. It is given at most 2^30 trials at a time.
using Tally = std::function<void(HistogramAxis axis, Range trials, Counters& counters)>;

// Each line starts with its table's name: histogram, inputs or convergence.
int reportOutcomes(uint64_t seed, uint64_t trials, const Tally& tally);

}  // namespace mc
