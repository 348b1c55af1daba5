// The reducers of `make outcomes` on the CPU. It has a group of trials made into tables, then
// records them.
#pragma once

#include <utility>

#include "../../../params.h"
#include "../../util/parallel.h"
#include "../input_layout.h"
#include "serve.h"

namespace mc {

// A table has a place for each of a group's trials: the first trial of each of its 32 subsequences,
// then the second of each, and so on. Several tables lie end to end.
constexpr int kTableSize = kTrialsPerGroup;
constexpr int kSteps = kTableSize / kLanes;

// The scenario's side of the work, in three steps.
class TrialMaker {
 public:
  virtual ~TrialMaker() = default;

  // A table of midpoints' bits for each dimension, and one more for the tails' words.
  virtual void drawUniforms(uint32_t replicate, Side side, uint64_t group,
                            uint32_t* uniforms) const = 0;
  // It leaves in `uniforms` the strata that the inputs lie in, which a copula changes.
  virtual void makeInputs(uint32_t* uniforms, float* inputs) const = 0;
  virtual void evaluate(const float* inputs, float* values, uint32_t* marks) const = 0;
};

class CpuProcessor final : public Processor {
 public:
  CpuProcessor(Cpu cpu, InputLayout layout, const TrialMaker& maker)
      : cpu_(cpu), layout_(std::move(layout)), maker_(maker) {}

  uint64_t piecesAtOnce() const override { return cpu_.threads; }
  PartialSums run(const Task& task) override;

 private:
  Cpu cpu_;
  InputLayout layout_;
  const TrialMaker& maker_;
};

}  // namespace mc
