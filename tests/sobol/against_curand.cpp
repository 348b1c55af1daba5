// Compares every unscrambled direction with cuRAND's, whose host API needs no GPU.
#include <curand.h>

#include <cstdio>

#include "../../src/sampling/sobol.h"

int main() {
  curandDirectionVectors64_t* theirs = nullptr;
  if (curandGetDirectionVectors64(&theirs, CURAND_DIRECTION_VECTORS_64_JOEKUO6) !=
      CURAND_STATUS_SUCCESS)
    return 1;
  int equal = 0;
  for (int dimension = 0; dimension < mc::kSobolDimensions; ++dimension) {
    const mc::SobolDimension ours = mc::unscrambledDimension(dimension);
    for (int bit = 0; bit < mc::kIndexBits; ++bit) {
      equal += ours.origin == 0 && ours.direction[bit] == theirs[dimension][bit] >> 32 ? 1 : 0;
    }
  }
  std::printf("%d of %d directions are equal\n", equal, mc::kSobolDimensions * mc::kIndexBits);
  return 0;
}
