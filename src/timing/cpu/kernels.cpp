// The inner loops are plain C++ of a fixed length, which the compiler turns into vector code.
#include "kernels.h"

#include "../../sampling/rng.h"
#include "../../scenario/tables.h"

namespace mc {
namespace {

PORTABLE Range trialsIn(Range groups) {
  return {groups.begin * kTrialsPerGroup, groups.end * kTrialsPerGroup};
}

Range groupsIn(uint64_t trials) { return {0, trials / kTrialsPerGroup}; }

struct InputWriter {
  float* tables;
  uint64_t trials;

  PORTABLE void operator()(uint64_t trial, const Words& words) const {
    const Values values = valuesOf(words);
    MC_UNROLL
    for (int input = 0; input < kInputCount; ++input) {
      tables[input * trials + trial] = values.at[input];
    }
  }
};

struct WordWriter {
  uint32_t* tables;
  uint64_t trials;

  PORTABLE void operator()(uint64_t trial, const Words& words) const {
    MC_UNROLL
    for (int word = 0; word < kWordsPerTrial; ++word) {
      tables[word * trials + trial] = words.at[word];
    }
  }
};

template <typename Writer>
struct TableFiller {
  uint64_t seed;
  Writer writer;

  PORTABLE uint64_t operator()(Range groups) const {
    const Writer write = writer;
    forEachTrial(seed, trialsIn(groups), write);
    return 0;
  }
};

struct ClassicLoop {
  InstructionSet instructions;
  const float* tables;
  Flag* flags;
  uint64_t trials;

  HOST_INLINE uint64_t operator()(Range groups) const {
    const Range share = trialsIn(groups);
    flagHits(instructions, tables + share.begin, trials, share.size(), flags + share.begin);
    return 0;
  }
};

struct FlagSpoiler {
  Flag* flags;

  PORTABLE uint64_t operator()(Range trials) const {
    for (uint64_t trial = trials.begin; trial < trials.end; ++trial) flags[trial] = ~Flag{0};
    return 0;
  }
};

struct FlagSum {
  const Flag* flags;

  PORTABLE uint64_t operator()(Range trials) const {
    uint64_t sum = 0;
    for (uint64_t trial = trials.begin; trial < trials.end; ++trial) sum += flags[trial];
    return sum;
  }
};

struct TunedLoop {
  InstructionSet instructions;
  const uint32_t* tables;
  uint64_t trials;

  PORTABLE uint64_t operator()(Range groups) const {
    uint64_t total = 0;
    for (uint64_t group = groups.begin; group < groups.end; ++group) {
      uint32_t hits = 0;  // as narrow as a float, so that the vectors stay full
      for (uint64_t offset = 0; offset < kTrialsPerGroup; ++offset) {
        Words words;
        MC_UNROLL
        for (int word = 0; word < kWordsPerTrial; ++word) {
          words.at[word] = tables[word * trials + group * kTrialsPerGroup + offset];
        }
        hits += isHit(words);
      }
      total += hits;
    }
    return total;
  }
};

// Makes a group's words in the L1 cache, then counts them as `tuned` does. In one loop, a scenario
// with branches would keep the compiler from vectorising the generator too.
//
// The vector units bound it: 16 snowballs take some 80 instructions, of which 34 make the words, 11
// are Philox's, 12 cut out the uniforms and 25 run the trial.
struct FusedLoop {
  InstructionSet instructions;
  uint64_t seed;

  PORTABLE uint64_t operator()(Range groups) const {
    alignas(64) uint32_t tables[kWordsPerTrial * kTrialsPerGroup];
    uint64_t total = 0;
    for (uint64_t group = groups.begin; group < groups.end; ++group) {
      makeWords(group, WordWriter{tables, kTrialsPerGroup});
      total += TunedLoop{instructions, tables, kTrialsPerGroup}({0, 1});
    }
    return total;
  }

  // A subsequence is serial, so each vector lane takes a subsequence of its own, as each GPU thread
  // does. That shuffles the group's trials, which a count does not notice.
  PORTABLE void makeWords(uint64_t group, WordWriter write) const {
    SamplerLanes lanes;
    lanes.startGroup(seed, group);
    for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
      for (uint32_t lane = 0; lane < kSubsequencesPerGroup; ++lane) {
        write(uint64_t{step} * kSubsequencesPerGroup + lane, lanes.next(lane, step));
      }
    }
  }
};

// A heavy trial is too much for the compiler to make vector code of at once. So these loops take a
// strip of trials through a step at a time, by way of tables that stay in the L1 cache.
constexpr int kStripSize = kSubsequencesPerGroup;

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

struct HeavyTunedLoop {
  InstructionSet instructions;
  const uint32_t* tables;
  uint64_t trials;

  HOST_INLINE uint64_t operator()(Range groups) const {
    const Range share = trialsIn(groups);
    uint64_t total = 0;
    for (uint64_t trial = share.begin; trial < share.end; trial += kStripSize) {
      total += hitsInStrip(instructions, tables + trial, trials);
    }
    return total;
  }
};

struct HeavyFusedLoop {
  InstructionSet instructions;
  uint64_t seed;

  HOST_INLINE uint64_t operator()(Range groups) const {
    alignas(64) uint32_t words[kWordsPerTrial * kStripSize];
    uint64_t total = 0;
    for (uint64_t group = groups.begin; group < groups.end; ++group) {
      SamplerLanes lanes;
      lanes.startGroup(seed, group);
      for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
        lanes.nextTables(step, words);
        total += hitsInStrip(instructions, words, kStripSize);
      }
    }
    return total;
  }
};

// Only the loop that is chosen is compiled.
template <typename Light, typename Heavy>
using ByWeight = typename std::conditional<kIsLightTrial, Light, Heavy>::type;

struct HitCounter {
  uint64_t hits;

  PORTABLE void operator()(uint64_t /*trial*/, const Words& words) { hits += isHit(words); }
};

struct OneByOneLoop {
  uint64_t seed;

  PORTABLE uint64_t operator()(Range trials) const {
    HitCounter counter = {0};
    forEachTrial(seed, trials, counter);
    return counter.hits;
  }
};

}  // namespace

HostArray<float> makeInputTables(Cpu cpu, uint64_t seed, uint64_t trials) {
  HostArray<float> tables(kInputCount * trials);
  parallelSum(cpu, groupsIn(trials), TableFiller<InputWriter>{seed, {tables.data(), trials}});
  return tables;
}

HostArray<uint32_t> makeWordTables(Cpu cpu, uint64_t seed, uint64_t trials) {
  HostArray<uint32_t> tables(kWordsPerTrial * trials);
  parallelSum(cpu, groupsIn(trials), TableFiller<WordWriter>{seed, {tables.data(), trials}});
  return tables;
}

HostArray<Flag> makeUnwrittenFlags(Cpu cpu, uint64_t trials) {
  HostArray<Flag> flags(trials);
  parallelSum(cpu, {0, trials}, FlagSpoiler{flags.data()});
  return flags;
}

void classicOnCpu(Cpu cpu, const HostArray<float>& tables, HostArray<Flag>& flags) {
  parallelSum(cpu, groupsIn(flags.size()),
              ClassicLoop{cpu.instructions, tables.data(), flags.data(), flags.size()});
}

uint64_t sumFlags(Cpu cpu, const HostArray<Flag>& flags) {
  return parallelSum(cpu, {0, flags.size()}, FlagSum{flags.data()});
}

uint64_t tunedOnCpu(Cpu cpu, const HostArray<uint32_t>& tables) {
  const uint64_t trials = tables.size() / kWordsPerTrial;
  return parallelSum(cpu, groupsIn(trials),
                     ByWeight<TunedLoop, HeavyTunedLoop>{cpu.instructions, tables.data(), trials});
}

Range wholeGroupsIn(Range trials) { return cutAtMultiples(trials, kTrialsPerGroup).whole; }

uint64_t countRaggedEnds(uint64_t seed, Range trials) {
  const auto count = [seed](Range end) {
    return detail::runWith(widestInstructionSet(), OneByOneLoop{seed}, end);
  };
  const Cut cut = cutAtMultiples(trials, kTrialsPerGroup);
  return count(cut.before) + count(cut.after);
}

uint64_t fusedOnCpu(Cpu cpu, uint64_t seed, Range trials) {
  return balancedSum(cpu, wholeGroupsIn(trials),
                     ByWeight<FusedLoop, HeavyFusedLoop>{cpu.instructions, seed}) +
         countRaggedEnds(seed, trials);
}

uint64_t countOneByOne(Cpu cpu, uint64_t seed, Range trials) {
  return parallelSum(cpu, trials, OneByOneLoop{seed});
}

}  // namespace mc
