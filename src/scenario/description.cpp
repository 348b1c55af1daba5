#include "description.h"

#include <algorithm>
#include <numeric>

#include "../util/containers.h"
#include "../util/failure.h"
#include "draws.h"
#include "resolution.h"
#include "trial.h"

namespace mc {
namespace {

std::vector<ScenarioInput> listInputs() {
  std::vector<ScenarioInput> inputs;
  for (int index = 0; index < kDeclarationCount; ++index) {
    const Declaration& line = kDeclarations.at[index];
    inputs.push_back(
        {line.name, line.unit, inForce(index), line.isArray, line.count, firstPositionOf(index)});
  }
  return inputs;
}

Distribution distributionInForce(const char* name) {
  for (const ScenarioInput& input : scenarioInputs()) {
    if (sameName(input.name, name)) return input.distribution;
  }
  fail("the scenario's exactProbability asks for '%s', which is not an input", name);
}

// RANGES may restate the table, as when it is copied from a run's machine.txt.
bool keepsToTable() {
  for (int index = 0; index < kDeclarationCount; ++index) {
    if (!(inForce(index) == declared(index))) return false;
  }
  return true;
}

// Calls visit(one, other, a, b) for each pair of random inputs: their declarations and positions.
template <typename Visit>
void forEachRandomPair(const Visit& visit) {
  std::vector<std::pair<int, int>> random;
  for (int index = 0; index < kDeclarationCount && copula::kListedCount > 0; ++index) {
    for (int element = 0; element < terms::dimensions(index); ++element) {
      const int position = firstPositionOf(index) + element;
      for (const auto& earlier : random) visit(earlier.first, index, earlier.second, position);
      random.emplace_back(index, position);
    }
  }
}

// CORRELATIONS may restate the scenario's own.
bool keepsToCorrelations() {
  bool keeps = true;
  forEachRandomPair([&](int /*one*/, int /*other*/, int a, int b) {
    keeps = keeps && copula::rankBetween(a, b) == copula::rankBetween(a, b, copula::kStatedCount);
  });
  return keeps;
}

Expectation findReference() {
  if (!keepsToCorrelations()) return {Basis::None, 0, 1};
  const double exact = scenario::exactProbability(distributionInForce);
  if (exact != defaults::kUnknown) return {Basis::Exact, exact, 0};
  const Reference stated = kProject1 ? scenario::kProject1Reference : scenario::kReference;
  if (!keepsToTable() || stated.probability == defaults::kUnknown) return {Basis::None, 0, 1};
  return {Basis::Stated, stated.probability, stated.tolerance};
}

const Expectation& reference() {
  static const Expectation found = findReference();
  return found;
}

Outcome outcomeAt(const float* inputs) { return outcomeOf(lookUpValues(inputs, 1, 0)); }
bool isHitAt(const float* inputs) { return outcomeAt(inputs).hit(); }

const Resolution& resolution() {
  static const Resolution found = probeResolution(scenarioInputs(), isHitAt);
  return found;
}

// A header's kStory may be a number of its own, such as the height of a floor.
template <typename Other>
const char* textOf(const Other& /*notText*/) {
  return "";
}
inline const char* textOf(const char* text) { return text; }

}  // namespace

const Expectation& expectation() {
  static const Expectation expected = {
      reference().basis, reference().probability,
      reference().tolerance + (reference().basis == Basis::None ? 0 : resolution().atEdges)};
  return expected;
}

const Accuracy& accuracy() {
  static const Accuracy found = {reference().tolerance, resolution().shift, resolution().cause};
  return found;
}

const std::vector<ScenarioInput>& scenarioInputs() {
  static const std::vector<ScenarioInput> inputs = listInputs();
  return inputs;
}

std::vector<ScenarioCorrelation> scenarioCorrelations() {
  std::vector<ScenarioCorrelation> inForce;
  for (int at = 0; at != copula::kListedCount; ++at) {
    const copula::Correlation listed = copula::listed(at);
    const auto isReplaced = [&](const ScenarioCorrelation& earlier) {
      return (sameName(earlier.first, listed.first) && sameName(earlier.second, listed.second)) ||
             (sameName(earlier.first, listed.second) && sameName(earlier.second, listed.first));
    };
    inForce = without(inForce, isReplaced);
    inForce.push_back({listed.first, listed.second, listed.rank, !copula::isBetweenRandom(at)});
  }
  return inForce;
}

std::vector<int> correlatedGroups() {
  std::vector<int> groups(kDeclarationCount);
  std::iota(groups.begin(), groups.end(), 0);
  forEachRandomPair([&](int one, int other, int a, int b) {
    if (copula::rankBetween(a, b) == 0) return;
    const std::pair<int, int> joined = std::minmax(groups[one], groups[other]);
    std::replace(groups.begin(), groups.end(), joined.second, joined.first);
  });
  return groups;
}

std::string trialInWords(const float* values) {
  return textOfTrial(scenarioInputs(), values, scenarioValueAt(values));
}

ScenarioText scenarioText() {
  return {scenario::kTitle,   textOf(scenario::kStory),
          scenario::kOutcome, kProject1 ? "PROJECT1" : "default",
          kOverrideCount > 0, copula::kListedCount > copula::kStatedCount};
}

float scenarioValueAt(const float* values) { return outcomeAt(values).value(); }
const char* scenarioName() { return SCENARIO_NAME; }
bool scenarioHasHit() { return kHasHit; }
int inputsPerTrial() { return kInputCount; }

}  // namespace mc
