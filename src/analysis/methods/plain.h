// Plain Monte Carlo: independent trials from the RNG, the very ones that a sweep times.
#pragma once

#include "../sequence.h"

namespace mc {
namespace plain {

// Each is a stretch of the seed's subsequences, as long as the most trials that a command takes.
struct Sequence {
  uint64_t seed;
  uint64_t firstSubsequence;

  Sequence(uint64_t ofSeed, uint32_t replicate, Side side)
      : seed(ofSeed),
        firstSubsequence(sequenceOf(replicate, side) * (kMaxTrials / kTrialsPerSubsequence)) {}

  class Cursor {
   public:
    PORTABLE Cursor(const Sequence& sequence, uint64_t subsequence)
        : sampler_(sequence.seed, sequence.firstSubsequence + subsequence) {}

    PORTABLE Uniforms next(uint32_t step) { return uniformsOf(sampler_.next(step)); }

   private:
    Sampler sampler_;
  };
};

// A subsequence is serial, so each vector lane takes one of its own.
PORTABLE void drawGroup(const Sequence& sequence, uint64_t group, uint32_t* __restrict__ tables) {
  SamplerLanes lanes;
  lanes.startGroup(sequence.seed, sequence.firstSubsequence / kLanes + group);
  for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      storeUniforms(uniformsOf(lanes.next(lane, step)), lane, step, tables);
    }
  }
}

uint64_t countOnCpu(Cpu cpu, const Sequence& sequence, Range trials, AccidentCounter& accidents);

}  // namespace plain
}  // namespace mc
