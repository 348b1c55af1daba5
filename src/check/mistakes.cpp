#include "mistakes.h"

#include <algorithm>

namespace mc {
namespace {

Change scaling(size_t input, double factor) {
  return [=](Trial& trial) { trial[input] *= static_cast<float>(factor); };
}

Change setting(size_t input, double value) {
  return [=](Trial& trial) { trial[input] = static_cast<float>(value); };
}

void addUnitMistakes(const Input& input, size_t at, std::vector<Mistake>& mistakes) {
  if (!input.isInDegrees()) return;
  mistakes.push_back({input.name + " is in degrees and is used as radians: multiply it by pi / 180",
                      scaling(at, 1 / kRadiansPerDegree)});
  mistakes.push_back(
      {input.name + " is turned into radians twice", scaling(at, kRadiansPerDegree)});
  mistakes.push_back({"the sine and the cosine of " + input.name + " are swapped",
                      [=](Trial& trial) { trial[at] = 90 - trial[at]; }});
}

void addPairMistakes(const std::vector<Input>& inputs, std::vector<Mistake>& mistakes) {
  for (size_t one = 0; one < inputs.size(); ++one) {
    for (size_t other = 0; other < inputs.size(); ++other) {
      if (one == other || !inputs[other].isRandom()) continue;
      const char* first = inputs[one].name.c_str();
      const char* second = inputs[other].name.c_str();
      if (one < other) {
        mistakes.push_back({format("%s and %s are swapped", first, second),
                            [=](Trial& trial) { std::swap(trial[one], trial[other]); }});
      }
      // Nothing shows which of two tables with one range is meant for which input.
      const bool areAlike = inputs[one].distribution == inputs[other].distribution;
      mistakes.push_back(
          {format(areAlike ? "%s and %s are read from one table" : "%s is used in place of %s",
                  second, first),
           [=](Trial& trial) { trial[one] = trial[other]; }});
    }
  }
}

}  // namespace

std::vector<Mistake> possibleMistakes(const Problem& problem, const Trial& firstTrial) {
  constexpr size_t kMostInputsToPair = 16;
  const std::vector<Input>& inputs = problem.inputs;
  std::vector<Mistake> mistakes;
  for (size_t at = 0; at < inputs.size(); ++at) addUnitMistakes(inputs[at], at, mistakes);
  for (size_t at = 0; at < inputs.size(); ++at) {
    const char* name = inputs[at].name.c_str();
    if (!firstTrial.empty() && inputs[at].isRandom()) {
      mistakes.push_back(
          {format("%s is read at element 0 in every trial: index it by the trial", name),
           setting(at, firstTrial[at])});
    }
    mistakes.push_back({format("%s is ignored, as if it were 0", name), setting(at, 0)});
  }
  if (inputs.size() <= kMostInputsToPair) addPairMistakes(inputs, mistakes);
  return mistakes;
}

}  // namespace mc
