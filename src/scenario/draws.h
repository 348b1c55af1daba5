// The host's view of a distribution that is known only when the program runs.
#pragma once

#include <cstdint>
#include <string>

#include "description.h"
#include "draw.h"

namespace mc {

// Every draw that a sampler can make of an input, numbered from the lowest value to the highest.
// All are equally likely, and most neighbours have the same value, being parts of one stratum.
class Draws {
 public:
  static constexpr std::int64_t kPerStratum = std::int64_t{1} << 30;
  static constexpr std::int64_t kCount = kPerStratum << kStratumBits;

  explicit Draws(const Distribution& distribution);

  // Bit for bit what a kernel gets.
  float operator[](std::int64_t number) const;
  // The same for the draw with this normal score.
  float atNormal(float score) const;

 private:
  Shape shape_;
  distributions::Constants constants_;
  distributions::Truncation truncation_;
};

// One for each position in a trial's values.
std::vector<Draws> drawsOf(const std::vector<ScenarioInput>& inputs);

// Ten digits, or as many more as it takes to tell the number from its neighbours.
std::string exactText(double number);

// In the notation of RANGES, which reads it back to the last bit.
std::string textOf(const Distribution& distribution);

// From a value for each position, and the trial's own.
std::string textOfTrial(const std::vector<ScenarioInput>& inputs, const float* values, float value);

}  // namespace mc
