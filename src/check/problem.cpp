#include "problem.h"

#include <dlfcn.h>

#include <algorithm>
#include <random>

#include "../scenario/draws.h"
#include "../stats/hit_count.h"

namespace mc {
namespace {

using Change = decltype(Mistake::change);

Change scaling(size_t input, double factor) {
  return [=](Trial& trial) { trial[input] *= static_cast<float>(factor); };
}

Change setting(size_t input, double value) {
  return [=](Trial& trial) { trial[input] = static_cast<float>(value); };
}

void addUnitMistakes(const Input& input, size_t at, std::vector<Mistake>& mistakes) {
  if (!input.isInDegrees()) return;
  mistakes.push_back({input.name + " is in degrees and is used as radians: multiply it by pi / 180",
                      scaling(at, 1 / kRadiansPerDegree), 0});
  mistakes.push_back(
      {input.name + " is turned into radians twice", scaling(at, kRadiansPerDegree), 0});
  mistakes.push_back({"the sine and the cosine of " + input.name + " are swapped",
                      [=](Trial& trial) { trial[at] = 90 - trial[at]; }, 0});
}

void addPairMistakes(const std::vector<Input>& inputs, std::vector<Mistake>& mistakes) {
  for (size_t one = 0; one < inputs.size(); ++one) {
    for (size_t other = 0; other < inputs.size(); ++other) {
      if (one == other || !inputs[other].isRandom()) continue;
      const char* first = inputs[one].name.c_str();
      const char* second = inputs[other].name.c_str();
      if (one < other) {
        mistakes.push_back({format("%s and %s are swapped", first, second),
                            [=](Trial& trial) { std::swap(trial[one], trial[other]); }, 0});
      }
      // Nothing shows which of two tables with one range is meant for which input.
      const bool areAlike = inputs[one].distribution == inputs[other].distribution;
      mistakes.push_back(
          {format(areAlike ? "%s and %s are read from one table" : "%s is used in place of %s",
                  second, first),
           [=](Trial& trial) { trial[one] = trial[other]; }, 0});
    }
  }
}

}  // namespace

std::string Input::range() const {
  if (distribution.shape != Shape::Uniform || distribution.isTruncated) return textOf(distribution);
  return format("%g to %g", distribution.first, distribution.second);
}

std::vector<Problem> loadProblems(const std::string& modulePath) {
  void* library = dlopen(modulePath.c_str(), RTLD_NOW);  // stays open, for the formula is in it
  void* entry = library == nullptr ? nullptr : dlsym(library, "describeProblem");
  if (entry == nullptr) fail("cannot load a scenario: %s", dlerror());
  Problem usual = {};
  Problem project1 = {};
  reinterpret_cast<decltype(&describeProblem)>(entry)(false, usual);
  reinterpret_cast<decltype(&describeProblem)>(entry)(true, project1);
  if (usual.formula == nullptr)
    fail("%s has a value and no hit, so no probability to check", usual.scenario.c_str());
  usual.isOnlyTable =
      std::equal(usual.inputs.begin(), usual.inputs.end(), project1.inputs.begin(),
                 [](const Input& a, const Input& b) { return a.distribution == b.distribution; });
  if (usual.isOnlyTable) return {usual};
  return {usual, project1};
}

Trials drawTrials(const Problem& problem, size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Trials trials(count, Trial(problem.inputs.size()));
  const bool isByScores = problem.copula != nullptr;
  for (size_t input = 0; input < problem.inputs.size(); ++input) {
    const Draws draws(isByScores ? distributions::normal(0, 1)
                                 : problem.inputs[input].distribution);
    for (Trial& trial : trials)
      trial[input] = draws[static_cast<std::int64_t>(random() % Draws::kCount)];
  }
  if (!isByScores) return trials;

  for (Trial& trial : trials) problem.copula(trial.data());
  for (size_t input = 0; input < problem.inputs.size(); ++input) {
    const Draws draws(problem.inputs[input].distribution);
    for (Trial& trial : trials) trial[input] = draws.atNormal(trial[input]);
  }
  return trials;
}

Expectation expectationOf(const Problem& problem, std::uint64_t trials) {
  constexpr size_t kBatch = 1 << 16;
  if (problem.stated.basis != Basis::None) return problem.stated;
  std::uint64_t hits = 0;
  for (std::uint64_t batch = 0; batch < trials / kBatch; ++batch) {
    for (const Trial& trial : drawTrials(problem, kBatch, batch))
      hits += problem.formula(trial.data()).isHit ? 1 : 0;
  }
  const HitCount count(hits, trials);
  return {Basis::Stated, count.proportion(), 2 * count.halfWidth()};
}

std::vector<Mistake> possibleMistakes(const Problem& problem, const Trial& firstTrial) {
  constexpr size_t kMostInputsToPair = 16;
  const std::vector<Input>& inputs = problem.inputs;
  std::vector<Mistake> mistakes;
  for (size_t at = 0; at < inputs.size(); ++at) addUnitMistakes(inputs[at], at, mistakes);
  for (const int side : {-1, 1}) {
    mistakes.push_back(
        {"fabs is missing: it takes a miss on one side, however wide, for a hit", nullptr, side});
  }
  for (size_t at = 0; at < inputs.size(); ++at) {
    const char* name = inputs[at].name.c_str();
    mistakes.push_back({format("%s is ignored, as if it were 0", name), setting(at, 0), 0});
    if (!inputs[at].isRandom()) continue;
    mistakes.push_back(
        {format("%s is read at element 0 in every trial: index it by the trial", name),
         setting(at, firstTrial[at]), 0});
    const Distribution& range = inputs[at].distribution;
    for (const double value : {range.first, (range.first + range.second) / 2, range.second})
      mistakes.push_back(
          {format("%s is ignored, as if it were %g", name, value), setting(at, value), 0});
  }
  if (inputs.size() <= kMostInputsToPair) addPairMistakes(inputs, mistakes);
  return mistakes;
}

}  // namespace mc
