// Runs a pass over any number of trials: in batches, in constant memory, and checked on the host.
#pragma once

#include <functional>
#include <vector>

#include "../sobol/replicates.h"
#include "processor.h"

namespace mc {
namespace outcomes {

// Plain trials are one long sequence, and Sobol points come in replicates.
struct Sampling {
  Method method;
  uint64_t trials;

  uint32_t replicates() const { return method == Method::Sobol ? kReplicates : 1; }
  uint64_t trialsPerReplicate() const { return trials / replicates(); }
};

struct Totals {
  std::vector<uint64_t> counters;
  std::vector<double> sums;

  void add(const Totals& more);
};

Totals totalOf(const std::vector<Totals>& parts);

// The pieces' size follows from the number of trials alone, as the order of the sums must.
Batch batchOf(uint32_t replicate, Range trials);

class Runner {
 public:
  // Is told how many more times the scenario has been evaluated.
  using Listener = std::function<void(double evaluations)>;

  // Unless `host` is null, it does the last pieces of each pass over replicate 0 again, and any
  // difference from `processor` is a failure.
  Runner(Processor& processor, Processor* host, Listener listener);

  // Pass is one of the three in passes.h.
  template <typename Pass>
  Totals run(const Pass& pass, uint32_t replicate, Range trials);

 private:
  Processor& processor_;
  Processor* host_;
  Listener listener_;
};

}  // namespace outcomes
}  // namespace mc
