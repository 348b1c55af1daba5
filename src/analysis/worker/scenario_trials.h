// The scenario's trials as tables, for CpuProcessor. The loops are plain C++ of a fixed length,
// which the compiler turns into vector code.
#pragma once

#include "../../scenario/tables.h"
#include "../sequence.h"
#include "cpu_processor.h"

namespace mc {

template <typename Sequence>
class ScenarioTrials final : public TrialMaker {
 public:
  explicit ScenarioTrials(uint64_t seed) : sequences_(sequencesOf<Sequence>(seed)) {}

  void drawUniforms(uint32_t replicate, Side side, uint64_t group,
                    uint32_t* uniforms) const override {
    const Sequence& sequence = sequences_[sequenceOf(replicate, side)];
    vectorised([&]() MC_INLINED { drawGroup(sequence, group, uniforms); });
  }

  void makeInputs(uint32_t* uniforms, float* inputs) const override {
    vectorised([=]() MC_INLINED { inputTablesOf<kTableSize>(uniforms, inputs, uniforms); });
  }

  void evaluate(const float* inputs, float* values, uint32_t* marks) const override {
    vectorised([=]() MC_INLINED { outcomeTablesOf<kTableSize>(inputs, values, marks); });
  }

 private:
  std::vector<Sequence> sequences_;
};

}  // namespace mc
