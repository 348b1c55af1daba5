#include "../study/scenario.h"

#include "../study/failure.h"
#include "trial.h"

namespace mc {
namespace {

// An input takes 2^21 values rather than all, which can move a probability by two cells' worth.
constexpr double kResolution = 2.0 / (1 << kFieldBits);

Distribution distributionInForce(const char* name) {
  if (positionOf(name) == kInputCount) {
    fail("the scenario's exactProbability asks for '%s', which is not an input", name);
  }
  return inForce(positionOf(name));
}

Expectation findExpectation() {
  const double exact = scenario::exactProbability(distributionInForce);
  if (exact != defaults::kUnknown) return {Basis::Exact, exact, kResolution};
  const Reference stated = kProject1 ? scenario::kProject1Reference : scenario::kReference;
  if (kOverrideCount > 0 || stated.probability == defaults::kUnknown) return {Basis::None, 0, 1};
  return {Basis::Stated, stated.probability, stated.tolerance + kResolution};
}

}  // namespace

const Expectation& expectation() {
  static const Expectation expected = findExpectation();
  return expected;
}

const char* scenarioName() { return SCENARIO_NAME; }
int inputsPerTrial() { return kInputCount; }
int wordsPerTrial() { return kWordsPerTrial; }

}  // namespace mc
