// This loop becomes vector code only if every loop in the scenario's `outcome` is written out. It
// has a file of its own so that the compiler can be told to do that here, and nowhere else.
#define MC_UNROLL_LONG_LOOPS
#include "kernels.h"

#include "../../scenario/trial.h"

namespace mc {

namespace {

template <Marking How>
HOST_INLINE void markEach(const float* tables, uint64_t stride, uint64_t count, Flag* flags) {
  for (uint64_t trial = 0; trial < count; ++trial)
    flags[trial] = marksOf(lookUpValues(tables, stride, trial), How);
}

}  // namespace

void markTrials(InstructionSet instructions, Marking marking, const float* tables, uint64_t stride,
                uint64_t count, Flag* flags) {
  if (marking == Marking::Hits) {
    vectorised([=]() MC_INLINED { markEach<Marking::Hits>(tables, stride, count, flags); },
               instructions);
  } else {
    vectorised([=]() MC_INLINED { markEach<Marking::EveryKind>(tables, stride, count, flags); },
               instructions);
  }
}

}  // namespace mc
