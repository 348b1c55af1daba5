// This loop becomes vector code only if every loop in the scenario's `outcome` is written out. It
// has a file of its own so that the compiler can be told to do that here, and nowhere else.
#define MC_UNROLL_LONG_LOOPS
#include "kernels.h"

#include "../../scenario/trial.h"

namespace mc {
namespace {

struct FlagLoop {
  const float* tables;
  uint64_t stride;
  Flag* flags;

  PORTABLE uint64_t operator()(Range trials) const {
    for (uint64_t trial = trials.begin; trial < trials.end; ++trial) {
      flags[trial] = isHit(lookUpValues(tables, stride, trial));
    }
    return 0;
  }
};

}  // namespace

void flagHits(InstructionSet instructions, const float* tables, uint64_t stride, uint64_t count,
              Flag* flags) {
  detail::runWith(instructions, FlagLoop{tables, stride, flags}, {0, count});
}

}  // namespace mc
