// How far a measured probability can be trusted.
#pragma once

#include <cstdint>

namespace mc {

// The normal value with 2.5% of the distribution above it.
constexpr double kZ95 = 1.959964;

struct Confidence {
  double low;
  double high;
};

// Wilson's 95% interval (1927), which stays sound with few trials or no hits.
Confidence wilsonInterval(double probability, std::uint64_t trials);

}  // namespace mc
