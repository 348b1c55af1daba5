// This loop becomes vector code only if every loop in the scenario's `outcome` is written out. It
// has a file of its own so that the compiler can be told to do that here, and nowhere else.
#define MC_UNROLL_LONG_LOOPS
#include "kernels.h"

#include "../../scenario/trial.h"

namespace mc {

void flagHits(InstructionSet instructions, const float* tables, uint64_t stride, uint64_t count,
              Flag* flags) {
  const auto loop = [=]() MC_INLINED {
    for (uint64_t trial = 0; trial < count; ++trial)
      flags[trial] = isHit(lookUpValues(tables, stride, trial));
  };
  vectorised(loop, instructions);
}

}  // namespace mc
