// For the baselines: the snowball as the handout states it.
#pragma once

#include "../src/sampling/rng.h"

namespace mc {

constexpr float kRadiansPerDegree = 0.0174532925F;

struct Throw {
  float tx, txv, ty, sv, theta, halflen;
};

template <int Position>
PORTABLE float scaled(float unit) {
  constexpr float kLow = static_cast<float>(InputAt<Position>::kFirst);
  constexpr float kHigh = static_cast<float>(InputAt<Position>::kSecond);
  return kLow + (kHigh - kLow) * unit;
}

// From six numbers between 0 and 1.
PORTABLE Throw throwFrom(const float (&unit)[6]) {
  return {scaled<0>(unit[0]), scaled<1>(unit[1]), scaled<2>(unit[2]),
          scaled<3>(unit[3]), scaled<4>(unit[4]), scaled<5>(unit[5])};
}

PORTABLE Throw throwFrom(const float* tables, uint64_t trials, uint64_t trial) {
  const Values in = lookUpValues(tables, trials, trial);
  return {in.at[0], in.at[1], in.at[2], in.at[3], in.at[4], in.at[5]};
}

// The hit test of a skilled CUDA user: the hardware's sine and cosine, and no division.
__device__ __forceinline__ bool fastHits(const Throw& in) {
  float sine = 0;
  float cosine = 0;
  __sincosf(in.theta * kRadiansPerDegree, &sine, &cosine);
  const float vy = in.sv * sine;
  return fabsf((in.sv * cosine - in.txv) * in.ty - in.tx * vy) < in.halflen * vy;
}

}  // namespace mc
