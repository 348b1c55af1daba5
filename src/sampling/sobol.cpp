#include "sobol.h"

#include "../util/failure.h"
#include "../util/generators.h"

namespace mc {
namespace {

constexpr int kDigits = 32;
constexpr int kHighestDegree = 11;

struct InitialNumbers {
  uint32_t polynomial;
  uint32_t number[kHighestDegree];
};

constexpr InitialNumbers kJoeKuo[] = {
#include "joe_kuo.inc"
};
static_assert(sizeof kJoeKuo / sizeof kJoeKuo[0] == kSobolDimensions - 1, "one line a dimension");

int degreeOf(uint32_t polynomial) { return kDigits - 1 - __builtin_clz(polynomial); }

// Van der Corput's sequence: the index's bits in reverse.
SobolDimension firstDimension() {
  SobolDimension dimension = {};
  for (int bit = 0; bit < kDigits; ++bit) dimension.direction[bit] = 0x80000000 >> bit;
  return dimension;
}

// Sobol's recurrence. It only ever moves digits down, so those beyond the 32nd can be dropped.
SobolDimension dimensionFrom(const InitialNumbers& initial) {
  const int degree = degreeOf(initial.polynomial);
  SobolDimension dimension = {};
  uint32_t* direction = dimension.direction;
  for (int bit = 0; bit < degree; ++bit)
    direction[bit] = initial.number[bit] << (kDigits - 1 - bit);
  for (int bit = degree; bit < kIndexBits; ++bit) {
    direction[bit] = direction[bit - degree] >> degree;
    for (int back = 1; back <= degree; ++back) {
      if ((initial.polynomial >> (degree - back) & 1) != 0) direction[bit] ^= direction[bit - back];
    }
  }
  return dimension;
}

// The counter's last word sets these blocks apart from all that plain sampling draws.
uint32_t randomWord(uint64_t seed, int replicate, int dimension, int number) {
  const PhiloxBlock counter = {static_cast<uint32_t>(number), static_cast<uint32_t>(dimension),
                               static_cast<uint32_t>(replicate), 0x50B01};
  return philox(counter, seed).x;
}

}  // namespace

SobolDimension unscrambledDimension(int dimension) {
  if (dimension < 0 || dimension >= kSobolDimensions) {
    fail("Sobol points have %d dimensions, and none numbered %d", kSobolDimensions, dimension);
  }
  return dimension == 0 ? firstDimension() : dimensionFrom(kJoeKuo[dimension - 1]);
}

// J. Matousek's random linear scramble (1998): each digit also flips a random choice of the digits
// below it. Being linear, it can be done once to the directions instead of to every point. A random
// origin is the digital shift.
SobolDimension scrambledDimension(uint64_t seed, int replicate, int dimension) {
  const SobolDimension plain = unscrambledDimension(dimension);
  SobolDimension scrambled = {randomWord(seed, replicate, dimension, kDigits), {}};
  for (int place = 0; place < kDigits; ++place) {
    const uint32_t digit = uint32_t{1} << place;
    const uint32_t flips = digit | (randomWord(seed, replicate, dimension, place) & (digit - 1));
    for (int bit = 0; bit < kIndexBits; ++bit) {
      if ((plain.direction[bit] & digit) != 0) scrambled.direction[bit] ^= flips;
    }
  }
  return scrambled;
}

uint32_t spareRandomWord(uint64_t seed, int replicate, int dimension) {
  return randomWord(seed, replicate, dimension, kDigits + 1);
}

}  // namespace mc
