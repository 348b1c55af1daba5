#include "plain.h"

#include "../../timing/cpu/fused.h"

namespace mc {
namespace plain {

// With one replicate, hits are counted in the seed's first sequence alone.
uint64_t countOnCpu(Cpu cpu, const Sequence& sequence, Range trials, AccidentCounter& accidents) {
  const Cut cut = cutAtMultiples(trials, kTrialsPerGroup);
  return hitsInGroups(cpu, sequence.seed, cut.whole, accidents) +
         countInOrder(cpu, sequence, cut.before, accidents) +
         countInOrder(cpu, sequence, cut.after, accidents);
}

}  // namespace plain
}  // namespace mc
