// Counting hits among Sobol points on the CPU, and what the GPU's kernels share with that.
#pragma once

#include <vector>

#include "../cpu/parallel.h"
#include "../sobol/replicates.h"
#include "../sobol/trials.h"
#include "../study/count.h"
#include "../study/result.h"

namespace mc {

using Replicates = std::vector<SobolTrials>;

Replicates makeReplicates(uint64_t seed);

// In vector code.
Hits sobolOnCpu(Cpu cpu, const Replicates& replicates, Range trials);

// A point at a time, in the sequence's own order: what the kernels are checked against.
Hits sobolOneByOne(Cpu cpu, const Replicates& replicates, Range trials);

// For `make bench`: checks the hits of a timing, and prints its row as results.csv would have it.
void printSobolRow(Result result, uint64_t seed, const Hits& hits);

}  // namespace mc
