// The CPU's processor. It has a group of trials made into tables, then records them.
#pragma once

#include "../../params.h"
#include "../cpu/parallel.h"
#include "model.h"
#include "processor.h"

namespace mc {
namespace outcomes {

// A table has a place for each of a group's trials: the first trial of each of its 32 runs, then
// the second of each, and so on. Several tables lie end to end.
constexpr int kTableSize = kTrialsPerGroup;
constexpr int kSteps = kTableSize / kLanes;

// The scenario's side of the work, in three steps.
class TrialMaker {
 public:
  virtual ~TrialMaker() = default;

  // A table of midpoints' bits for each field, and one more for the tails' words.
  virtual void drawCells(uint32_t replicate, Side side, uint64_t group, uint32_t* cells) const = 0;
  virtual void makeInputs(const uint32_t* cells, float* inputs) const = 0;
  virtual void evaluate(const float* inputs, float* values, uint32_t* hits) const = 0;
};

class CpuProcessor final : public Processor {
 public:
  CpuProcessor(Cpu cpu, const Model& model, const TrialMaker& maker)
      : cpu_(cpu), model_(model), maker_(maker) {}

  uint64_t piecesAtOnce() const override { return cpu_.threads; }
  BatchResult run(const RankPass& pass, Batch batch) override;
  BatchResult run(const TallyPass& pass, Batch batch) override;
  BatchResult run(const PairPass& pass, Batch batch) override;

 private:
  Cpu cpu_;
  const Model& model_;
  const TrialMaker& maker_;
};

}  // namespace outcomes
}  // namespace mc
