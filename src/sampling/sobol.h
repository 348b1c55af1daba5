// Sobol's sequence (1967), a dimension at a time.
//
// A coordinate is a fraction of 32 binary digits. Each bit of a point's index has a direction, and
// the point is the XOR of the directions of the bits that are set. The first 2^m points then put
// one point in each of 2^m equal parts of every axis, and spread nearly as evenly over boxes.
#pragma once

#include "../util/portable.h"

namespace mc {

// Two for each input that a scenario may have: sensitivity indices take trials in pairs.
constexpr int kSobolDimensions = 256;

// With 32 replicates, enough for the 2^62 trials that a count may have.
constexpr int kIndexBits = 57;

struct SobolDimension {
  uint32_t origin;  // the coordinate of point 0
  uint32_t direction[kIndexBits];
};

// Dimensions are numbered from 0.
SobolDimension unscrambledDimension(int dimension);

// Every point is then uniform by itself, so a replicate's mean has no bias, yet together they stay
// as evenly spread. Replicates are independent of each other.
SobolDimension scrambledDimension(uint64_t seed, int replicate, int dimension);

// Independent of the scramble.
uint32_t spareRandomWord(uint64_t seed, int replicate, int dimension);

}  // namespace mc
