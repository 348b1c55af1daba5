// As timing/cpu/table_kernel.cpp is, this is compiled with every loop of the scenario written out.
#define MC_UNROLL_LONG_LOOPS
#include "points.h"

#include "../../scenario/tables.h"

namespace mc {
namespace importance {
namespace {

void makeInputs(const float* points, float* inputs) {
  vectorised([=]() MC_INLINED { inputTablesOf<kBlockWidth>(points, inputs); });
}

void evaluate(const float* inputs, Outcomes& outcomes) {
  vectorised([&]() MC_INLINED {
    outcomeTablesOf<kBlockWidth>(inputs, outcomes.values.data(), outcomes.marks.data());
  });
}

}  // namespace

Model scenarioModel() { return {kCoordinateCount, kInputCount, makeInputs, evaluate}; }

Point scoresAt(const Point& point) {
  Point scores(kInputCount);
  scoreTablesOf<1>(point.data(), scores.data());
  return scores;
}

}  // namespace importance
}  // namespace mc
