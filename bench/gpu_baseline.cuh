// The hit test of a skilled CUDA user: the hardware's sine and cosine, and no division.
#pragma once

#include "../src/sampling/options.h"
#include "../src/timing/gpu/grid.cuh"
#include "../src/timing/gpu/measure.cuh"
#include "baseline.h"

namespace bench {

__device__ __forceinline__ bool fastHits(const Throw& in) {
  float sine = 0;
  float cosine = 0;
  __sincosf(in.theta * kRadiansPerDegree, &sine, &cosine);
  const float vy = in.sv * sine;
  return fabsf((in.sv * cosine - in.txv) * in.ty - in.tx * vy) < in.halflen * vy;
}

}  // namespace bench
