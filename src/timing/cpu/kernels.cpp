#include "kernels.h"

#include <initializer_list>

#include "../../sampling/halves.h"
#include "fused.h"

namespace mc {
namespace {

HOST_INLINE Range trialsIn(Range groups) {
  return {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup};
}

Range groupsIn(uint64_t trials) { return {0, trials / kTrialsPerGroup}; }

template <typename Write>
void forEveryTrial(Cpu cpu, uint64_t seed, uint64_t trials, const Write& write) {
  parallelFor(cpu, groupsIn(trials),
              [=](Range groups) MC_INLINED { forEachTrial(seed, trialsIn(groups), write); });
}

HOST_INLINE uint64_t hitsOneByOne(uint64_t seed, Range trials) {
  uint64_t hits = 0;
  forEachTrial(seed, trials,
               [&](uint64_t /*trial*/, const Words& words) MC_INLINED { hits += isHit(words); });
  return hits;
}

}  // namespace

HostArray<float> makeInputTables(Cpu cpu, uint64_t seed, uint64_t trials) {
  HostArray<float> tables(kInputCount * trials);
  float* first = tables.data();
  forEveryTrial(cpu, seed, trials, [=](uint64_t trial, const Words& words) MC_INLINED {
    store(valuesOf(words).at, first + trial, trials);
  });
  return tables;
}

HostArray<uint32_t> makeWordTables(Cpu cpu, uint64_t seed, uint64_t trials) {
  HostArray<uint32_t> tables(kWordsPerTrial * trials);
  uint32_t* first = tables.data();
  forEveryTrial(cpu, seed, trials, [=](uint64_t trial, const Words& words) MC_INLINED {
    store(words.at, first + trial, trials);
  });
  return tables;
}

HostArray<uint32_t> makeHalfTables(Cpu cpu, uint64_t seed, uint64_t trials) {
  HostArray<uint32_t> tables(4 * trials);
  uint32_t* first = tables.data();
  forEveryTrial(cpu, seed, trials, [=](uint64_t trial, const Words& words) MC_INLINED {
    const Halves halves = halvesOf(uniformsOf(words));
    store(halves.top.at, first + 2 * trial, 1);
    store(halves.rest.at, first + 2 * (trials + trial), 1);
  });
  return tables;
}

HostArray<Flag> makeUnwrittenFlags(Cpu cpu, uint64_t trials) {
  HostArray<Flag> flags(trials);
  parallelFor(cpu, {0, trials}, [&](Range share) MC_INLINED {
    memset(flags.data() + share.begin, 0xFF, share.size() * sizeof(Flag));
  });
  return flags;
}

void classicOnCpu(Cpu cpu, const HostArray<float>& tables, HostArray<Flag>& flags) {
  parallelFor(cpu, groupsIn(flags.size()), [&](Range groups) MC_INLINED {
    const Range share = trialsIn(groups);
    markTrials(cpu.instructions, Marking::Hits, tables.data() + share.begin, flags.size(),
               share.size(), flags.data() + share.begin);
  });
}

uint64_t sumFlags(Cpu cpu, const HostArray<Flag>& flags) {
  const auto flagOf = [&](uint64_t trial) MC_INLINED { return flags.data()[trial]; };
  return parallelSum(cpu, {0, flags.size()},
                     [&](Range share) MC_INLINED { return sumOfEach(share, flagOf); });
}

uint64_t tunedOnCpu(Cpu cpu, const HostArray<uint32_t>& tables) {
  const uint64_t trials = tables.size() / kWordsPerTrial;
  HitCounter counter;
  const auto count = [&](uint64_t strip) MC_INLINED {
    return hitsInStrip(cpu.instructions, tables.data() + strip * kStripSize, trials, counter);
  };
  return parallelSum(cpu, groupsIn(trials), [&](Range groups) MC_INLINED {
    return sumOfEach({trialsIn(groups).begin / kStripSize, trialsIn(groups).end / kStripSize},
                     count);
  });
}

uint64_t countRaggedEnds(uint64_t seed, Range trials) {
  const Cut cut = cutAtMultiples(trials, kTrialsPerGroup);
  uint64_t hits = 0;
  for (const Range end : {cut.before, cut.after})
    vectorised([&]() MC_INLINED { hits += hitsOneByOne(seed, end); });
  return hits;
}

uint64_t fusedOnCpu(Cpu cpu, uint64_t seed, Range trials) {
  HitCounter counter;
  return hitsInGroups(cpu, seed, cutAtMultiples(trials, kTrialsPerGroup).whole, counter) +
         countRaggedEnds(seed, trials);
}

uint64_t countOneByOne(Cpu cpu, uint64_t seed, Range trials) {
  return parallelSum(cpu, trials,
                     [=](Range share) MC_INLINED { return hitsOneByOne(seed, share); });
}

}  // namespace mc
