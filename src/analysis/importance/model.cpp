// As timing/cpu/table_kernel.cpp is, this is compiled with every loop of the scenario written out.
#define MC_UNROLL_LONG_LOOPS
#include "points.h"

#include <algorithm>

#include "../../scenario/tables.h"

namespace mc {
namespace importance {
namespace {

void makeInputs(const float* points, float* inputs) {
  vectorised([=]() MC_INLINED { inputTablesOf<kBlockWidth>(points, inputs); });
}

void evaluate(const float* inputs, Outcomes& outcomes) {
  vectorised([&]() MC_INLINED {
    outcomeTablesOf<kBlockWidth>(inputs, outcomes.values.data(), outcomes.hits.data());
  });
}

}  // namespace

Model scenarioModel() { return {kCoordinateCount, kInputCount, makeInputs, evaluate}; }

Point scoresAt(const Point& point) {
  Normals normals;
  std::copy(point.begin(), point.end(), normals.at);
  const Values scores = correlatedScoresOf(normals);
  return {scores.at, scores.at + kInputCount};
}

}  // namespace importance
}  // namespace mc
