// The inner loops are plain C++ of a fixed length, which the compiler turns into vector code.
#include "kernels.h"

#include <initializer_list>

#include "../../sampling/halves.h"
#include "../../scenario/tables.h"

namespace mc {
namespace {

HOST_INLINE Range trialsIn(Range groups) {
  return {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup};
}

Range groupsIn(uint64_t trials) { return {0, trials / kTrialsPerGroup}; }

// Each of a trial's numbers goes to a table of its own.
template <typename Entry, int Count>
HOST_INLINE void store(const Entry (&numbers)[Count], Entry* place, uint64_t stride) {
  MC_UNROLL
  for (int table = 0; table < Count; ++table) place[table * stride] = numbers[table];
}

template <typename Write>
void forEveryTrial(Cpu cpu, uint64_t seed, uint64_t trials, const Write& write) {
  parallelFor(cpu, groupsIn(trials),
              [=](Range groups) MC_INLINED { forEachTrial(seed, trialsIn(groups), write); });
}

// The sum of count(number) over the numbers.
template <typename Count>
HOST_INLINE uint64_t sumOfEach(Range numbers, const Count& count) {
  uint64_t sum = 0;
  for (uint64_t number = numbers.begin; number < numbers.end; ++number) sum += count(number);
  return sum;
}

// A heavy trial is too much for the compiler to make vector code of at once. So this takes a
// strip of trials through a step at a time, by way of tables that stay in the L1 cache.
constexpr uint32_t kStepsInStrip = kInputCount <= 16 ? 4 : kInputCount <= 32 ? 2 : 1;
constexpr int kStripSize = kStepsInStrip * kSubsequencesPerGroup;

HOST_INLINE uint32_t hitsInStrip(InstructionSet instructions, const uint32_t* words,
                                 uint64_t stride) {
  alignas(64) uint32_t uniforms[(kDimensionCount + 1) * kStripSize];
  alignas(64) float inputs[kInputCount * kStripSize];
  alignas(64) Flag flags[kStripSize];
  uniformTablesOf<kStripSize>(words, stride, uniforms);
  inputTablesOf<kStripSize>(uniforms, inputs);
  flagHits(instructions, inputs, kStripSize, kStripSize, flags);
  uint32_t hits = 0;
  for (const Flag flag : flags) hits += flag;
  return hits;
}

// From tables of words that are `stride` apart.
HOST_INLINE uint32_t hitsInGroup(InstructionSet instructions, const uint32_t* tables,
                                 uint64_t stride) {
  uint32_t hits = 0;  // as narrow as a float, so that the vectors stay full
  for (uint64_t first = 0; !kIsLightTrial && first < kTrialsPerGroup; first += kStripSize)
    hits += hitsInStrip(instructions, tables + first, stride);
  for (uint64_t trial = 0; kIsLightTrial && trial < kTrialsPerGroup; ++trial) {
    Words words;
    MC_UNROLL
    for (int word = 0; word < kWordsPerTrial; ++word)
      words.at[word] = tables[word * stride + trial];
    hits += isHit(words);
  }
  return hits;
}

// Makes a group's words in the L1 cache, then counts them as `tuned` does. In one loop, a scenario
// with branches would keep the compiler from vectorising the generator too. A subsequence is
// serial, so each vector lane takes one of its own, as each GPU thread does.
//
// The vector units bound it: 16 snowballs take some 80 instructions, of which 34 make the words, 11
// are Philox's, 12 cut out the uniforms and 25 run the trial.
HOST_INLINE uint32_t makeAndCount(InstructionSet instructions, uint64_t seed, uint64_t group) {
  alignas(64) uint32_t tables[kWordsPerTrial * (kIsLightTrial ? kTrialsPerGroup : kStripSize)];
  SamplerLanes lanes;
  lanes.startGroup(seed, group);
  uint32_t hits = 0;
  for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
    if (kIsLightTrial) {
      for (uint32_t lane = 0; lane < kSubsequencesPerGroup; ++lane)
        store(lanes.next(lane, step).at, &tables[uint64_t{step} * kSubsequencesPerGroup + lane],
              kTrialsPerGroup);
    } else {
      lanes.nextTables(step, &tables[uint64_t{step % kStepsInStrip} * kSubsequencesPerGroup],
                       kStripSize);
      if ((step + 1) % kStepsInStrip == 0) hits += hitsInStrip(instructions, tables, kStripSize);
    }
  }
  return kIsLightTrial ? hitsInGroup(instructions, tables, kTrialsPerGroup) : hits;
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
    flagHits(cpu.instructions, tables.data() + share.begin, flags.size(), share.size(),
             flags.data() + share.begin);
  });
}

uint64_t sumFlags(Cpu cpu, const HostArray<Flag>& flags) {
  const auto flagOf = [&](uint64_t trial) MC_INLINED { return flags.data()[trial]; };
  return parallelSum(cpu, {0, flags.size()},
                     [&](Range share) MC_INLINED { return sumOfEach(share, flagOf); });
}

uint64_t tunedOnCpu(Cpu cpu, const HostArray<uint32_t>& tables) {
  const uint64_t trials = tables.size() / kWordsPerTrial;
  const auto count = [&](uint64_t group) MC_INLINED {
    return hitsInGroup(cpu.instructions, tables.data() + group * kTrialsPerGroup, trials);
  };
  return parallelSum(cpu, groupsIn(trials),
                     [&](Range groups) MC_INLINED { return sumOfEach(groups, count); });
}

uint64_t countRaggedEnds(uint64_t seed, Range trials) {
  const Cut cut = cutAtMultiples(trials, kTrialsPerGroup);
  uint64_t hits = 0;
  for (const Range end : {cut.before, cut.after})
    vectorised([&]() MC_INLINED { hits += hitsOneByOne(seed, end); });
  return hits;
}

uint64_t fusedOnCpu(Cpu cpu, uint64_t seed, Range trials) {
  const auto count = [=](uint64_t group)
                         MC_INLINED { return makeAndCount(cpu.instructions, seed, group); };
  return balancedSum(cpu, cutAtMultiples(trials, kTrialsPerGroup).whole,
                     [&](Range groups) MC_INLINED { return sumOfEach(groups, count); }) +
         countRaggedEnds(seed, trials);
}

uint64_t countOneByOne(Cpu cpu, uint64_t seed, Range trials) {
  return parallelSum(cpu, trials,
                     [=](Range share) MC_INLINED { return hitsOneByOne(seed, share); });
}

}  // namespace mc
