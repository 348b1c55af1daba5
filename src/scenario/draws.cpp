#include "draws.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "../util/text.h"

namespace mc {
namespace {

struct DrawFunctions {
  float (*atUniform)(UniformDraw, distributions::Constants, distributions::Truncation);
  float (*atScore)(float, distributions::Constants, distributions::Truncation);
};

template <int... Index>
DrawFunctions drawFunctionsOf(Shape shape, Indices<Index...> /*every*/) {
  static const DrawFunctions functions[] = {
      {&distributions::draw<static_cast<Shape>(Index)>,
       &distributions::drawAtScore<static_cast<Shape>(Index)>}...};
  return functions[static_cast<int>(shape)];
}

// As a scenario writes it, less any truncation.
std::string callOf(const Distribution& distribution) {
  const std::string form = distributions::familyOf(distribution.shape).form;
  const std::vector<double> parameters = {distribution.first, distribution.second,
                                          distribution.third, distribution.fourth};
  std::string text = form.substr(0, form.find('(') + 1) + exactText(parameters[0]);
  for (int more = 1; more <= std::count(form.begin(), form.end(), ','); ++more) {
    text += "," + exactText(parameters.at(more));
  }
  return text + ")";
}

}  // namespace

Draws::Draws(const Distribution& distribution)
    : shape_(distribution.shape),
      constants_(distributions::constantsOf(distribution)),
      truncation_(distributions::truncationOf(distribution)) {}

float Draws::operator[](std::int64_t number) const {
  const float midpoint = midpointOf(static_cast<uint32_t>(number / kPerStratum));
  const uint32_t tailBits = static_cast<uint32_t>(number % kPerStratum) << 2;
  return drawFunctionsOf(shape_, distributions::EveryShape())
      .atUniform(uniformDrawOf(midpoint, tailBits), constants_, truncation_);
}

float Draws::atNormal(float score) const {
  return drawFunctionsOf(shape_, distributions::EveryShape())
      .atScore(score, constants_, truncation_);
}

std::vector<Draws> drawsOf(const std::vector<ScenarioInput>& inputs) {
  std::vector<Draws> draws;
  for (const ScenarioInput& input : inputs)
    draws.insert(draws.end(), input.count, Draws(input.distribution));
  return draws;
}

double quantileOf(const Distribution& distribution, double share) {
  const auto number = static_cast<std::int64_t>(share * static_cast<double>(Draws::kCount));
  return Draws(distribution)[std::min(number, Draws::kCount - 1)];
}

std::string exactText(double number) {
  std::string text;
  for (int digits = 10; digits <= 17; ++digits) {
    text = format("%.*g", digits, number);
    if (std::strtod(text.c_str(), nullptr) == number) break;
  }
  return text;
}

std::string textOf(const Distribution& distribution) {
  if (distribution.shape == Shape::Empirical) return format("empirical(%s)", distribution.source);
  if (distribution.isTruncated) {
    return "truncated(" + callOf(distribution) + "," + exactText(distribution.min) + "," +
           exactText(distribution.max) + ")";
  }
  std::string first = exactText(distribution.first);
  if (distribution.shape == Shape::Fixed) return first;
  if (distribution.shape == Shape::Uniform) return first + ":" + exactText(distribution.second);
  if (distribution.shape == Shape::Normal) return first + "~" + exactText(distribution.second);
  return callOf(distribution);
}

std::string textOfTrial(const std::vector<ScenarioInput>& inputs, const float* values,
                        float value) {
  Strings parts;
  for (const ScenarioInput& input : inputs) {
    for (int element = 0; element < input.count; ++element) {
      const std::string name = input.nameAt(element);
      parts.push_back(trimmed(
          format("%s = %.7g %s", name.c_str(), values[input.firstPosition + element], input.unit)));
    }
  }
  return plainText(join(parts, ", ")) + ", and its value is " +
         (std::isfinite(value) ? format("%.7g", value)
          : std::isinf(value)  ? "infinite"
                               : "NaN");
}

}  // namespace mc
