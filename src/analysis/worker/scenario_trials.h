// The scenario's trials as tables, for CpuProcessor. The loops are plain C++ of a fixed length,
// which the compiler turns into vector code.
#pragma once

#include "../sequence.h"
#include "cpu_processor.h"

namespace mc {

template <typename Sequence>
struct DrawLoop {
  const Sequence& sequence;
  uint32_t* uniforms;

  PORTABLE uint64_t operator()(Range group) const {
    drawGroup(sequence, group.begin, uniforms);
    return 0;
  }
};

// As valuesOf, but a table at a time: a whole trial of many inputs would not become vector code.
struct InputLoop {
  const uint32_t* __restrict__ uniforms;
  float* __restrict__ inputs;

  template <typename Input>
  PORTABLE int drawTables() const {
    const uint32_t* tailWords = uniforms + kDimensionCount * uint64_t{kTableSize};
    for (int element = 0; element < Input::kCount; ++element) {
      const int dimension = Input::kIsRandom ? Input::kDimension + element : 0;
      const uint32_t* midpoints = uniforms + dimension * uint64_t{kTableSize};
      float* values = inputs + (Input::kPosition + element) * uint64_t{kTableSize};
      for (int at = 0; at < kTableSize; ++at) {
        values[at] = Input::draw(
            uniformDrawOf(floatFromBits(midpoints[at]), tailBitsOf(tailWords[at], dimension)));
      }
    }
    return 0;
  }

  template <int... Index>
  PORTABLE void drawAll(Indices<Index...> /*every*/) const {
    const int each[] = {drawTables<InputAt<Index>>()...};
    static_cast<void>(each);
  }

  PORTABLE uint64_t operator()(Range /*unused*/) const {
    drawAll(EveryDeclaration());
    return 0;
  }
};

PORTABLE void evaluateGroup(const float* __restrict__ inputs, float* __restrict__ values,
                            uint32_t* __restrict__ hits) {
  for (uint64_t at = 0; at < kTableSize; ++at) {
    // Were it const, GCC would keep it in memory, and so make no vector code.
    Outcome outcome = outcomeOf(lookUpValues(inputs, kTableSize, at));
    values[at] = outcome.value();
    hits[at] = outcome.hit() ? 1 : 0;
  }
}

struct OutcomeLoop {
  const float* inputs;
  float* values;
  uint32_t* hits;

  PORTABLE uint64_t operator()(Range /*unused*/) const {
    evaluateGroup(inputs, values, hits);
    return 0;
  }
};

template <typename Sequence>
class ScenarioTrials final : public TrialMaker {
 public:
  explicit ScenarioTrials(uint64_t seed) : sequences_(sequencesOf<Sequence>(seed)) {}

  void drawUniforms(uint32_t replicate, Side side, uint64_t group,
                    uint32_t* uniforms) const override {
    const Sequence& sequence = sequences_[sequenceOf(replicate, side)];
    detail::runWith(instructions_, DrawLoop<Sequence>{sequence, uniforms}, {group, group + 1});
  }

  void makeInputs(const uint32_t* uniforms, float* inputs) const override {
    detail::runWith(instructions_, InputLoop{uniforms, inputs}, {});
  }

  void evaluate(const float* inputs, float* values, uint32_t* hits) const override {
    detail::runWith(instructions_, OutcomeLoop{inputs, values, hits}, {});
  }

 private:
  std::vector<Sequence> sequences_;
  InstructionSet instructions_ = widestInstructionSet();
};

}  // namespace mc
