// The loops over a table are plain C++ of a fixed length, which the compiler turns into vector
// code.
#include "trials.h"

#include "../study/failure.h"
#include "sources.h"

namespace mc {
namespace outcomes {
namespace {

PORTABLE void store(const Cells& cells, uint32_t* tables, uint64_t at) {
  MC_UNROLL
  for (int field = 0; field != kFieldCount; ++field) {
    tables[field * uint64_t{kTableSize} + at] = bitsOfFloat(cells.midpoint[field]);
  }
  if (kHasTails) tables[kFieldCount * uint64_t{kTableSize} + at] = cells.tailWord;
}

// A run is serial, so each vector lane takes a run of its own.
PORTABLE void drawGroup(const PlainSource& source, uint64_t group, uint32_t* __restrict__ cells) {
  SamplerLanes lanes;
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    lanes.start(lane, source.seed, source.firstRun + group * kLanes + lane);
  }
  for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
    for (uint32_t lane = 0; lane < kLanes; ++lane) {
      store(cellsOf(lanes.next(lane, step)), cells, uint64_t{step} * kLanes + lane);
    }
  }
}

PORTABLE void drawGroup(const SobolSource& source, uint64_t group, uint32_t* __restrict__ cells) {
  for (uint32_t lane = 0; lane < kLanes; ++lane) {
    SobolSource::Walk walk(source, group * kLanes + lane);
    for (uint32_t step = 0; step < kTrialsPerRun; ++step) {
      store(walk.next(step), cells, uint64_t{step} * kLanes + lane);
    }
  }
}

template <typename Source>
struct DrawLoop {
  const Source& source;
  uint32_t* cells;

  PORTABLE uint64_t operator()(Range group) const {
    drawGroup(source, group.begin, cells);
    return 0;
  }
};

// As valuesOf, but a table at a time: a whole trial of many inputs would not become vector code.
struct InputLoop {
  const uint32_t* __restrict__ cells;
  float* __restrict__ inputs;

  template <typename Input>
  PORTABLE int drawTables() const {
    const uint32_t* tailWords = cells + kFieldCount * uint64_t{kTableSize};
    for (int element = 0; element < Input::kCount; ++element) {
      const int field = Input::kIsRandom ? Input::kField + element : 0;
      const uint32_t* midpoints = cells + field * uint64_t{kTableSize};
      float* values = inputs + (Input::kPosition + element) * uint64_t{kTableSize};
      for (int at = 0; at < kTableSize; ++at) {
        values[at] =
            Input::draw(placeOf(floatFromBits(midpoints[at]), furtherBitsOf(tailWords[at], field)));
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

template <typename Source>
class ScenarioTrials final : public TrialMaker {
 public:
  ScenarioTrials(uint64_t seed, InstructionSet instructions)
      : sources_(sourcesOf<Source>(seed)), instructions_(instructions) {}

  void drawCells(uint32_t replicate, Side side, uint64_t group, uint32_t* cells) const override {
    const Source& source = sources_[sequenceOf(replicate, side)];
    detail::runWith(instructions_, DrawLoop<Source>{source, cells}, {group, group + 1});
  }

  void makeInputs(const uint32_t* cells, float* inputs) const override {
    detail::runWith(instructions_, InputLoop{cells, inputs}, {});
  }

  void evaluate(const float* inputs, float* values, uint32_t* hits) const override {
    detail::runWith(instructions_, OutcomeLoop{inputs, values, hits}, {});
  }

 private:
  std::vector<Source> sources_;
  InstructionSet instructions_;
};

}  // namespace

std::unique_ptr<TrialMaker> makeTrialMaker(Method method, uint64_t seed,
                                           InstructionSet instructions) {
  switch (method) {
    case Method::Plain:
      return std::unique_ptr<TrialMaker>(new ScenarioTrials<PlainSource>(seed, instructions));
    case Method::Sobol:
      return std::unique_ptr<TrialMaker>(new ScenarioTrials<SobolSource>(seed, instructions));
  }
  fail("unknown method");
}

}  // namespace outcomes
}  // namespace mc
