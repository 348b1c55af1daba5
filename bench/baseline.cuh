// What the baselines share: the snowball as the handout states it, and the timing of a count.
#pragma once

#include <cmath>

#include "../src/sampling/rng.h"
#include "../src/timing/gpu/grid.cuh"
#include "../src/timing/gpu/timer.cuh"
#include "timing.h"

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

// `launch` adds its hits to the total that it is given.
template <typename Launch>
Row timeCount(const char* name, GpuTimer& timer, uint64_t trials, unsigned blockSize,
              const Launch& launch) {
  DeviceArray<Count> total(1);
  Result result = timeMonitored(timer, [&] { total.fillBytes(0); }, [&] { launch(total.data()); });
  result.blockSize = blockSize;
  Count hits = 0;
  total.download(&hits);
  return checkedRow(name, result, {hits, trials});
}

}  // namespace mc
