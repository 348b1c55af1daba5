// The baselines for normal inputs: cuRAND's normals inside the kernel, seeded outside the time. The
// scenario's inputs must all be standard normals, as RP107's are.
//
// cuRAND takes them in pairs by Box and Muller's method, with the hardware's sine and cosine. Ours
// go through the inverse CDF, which Sobol points need, and have the same bits on a CPU.
#include "curand_baseline.cuh"

namespace mc {
namespace {

// Two trials at a time, so that an odd number of inputs wastes no normal of a pair.
template <typename Normals>
struct TwoTrials {
  using State = typename Normals::State;
  static constexpr int kUnrolled = 1;  // 20 normals already bring XORWOW's five words round

  __device__ static uint32_t hits(State& state) {
    float normals[2 * kInputCount];
#pragma unroll
    for (int at = 0; at < 2 * kInputCount; at += Normals::kAtOnce)
      Normals::draw(state, &normals[at]);
    return isHit(lookUpValues(normals, 1, 0)) + isHit(lookUpValues(normals, 1, kInputCount));
  }
};

struct Xorwow {
  using State = curandStateXORWOW_t;
  static constexpr int kAtOnce = 1;
  __device__ static void draw(State& state, float* into) { into[0] = curand_normal(&state); }
};

struct XorwowPairs {
  using State = curandStateXORWOW_t;
  static constexpr int kAtOnce = 2;
  __device__ static void draw(State& state, float* into) {
    const float2 pair = curand_normal2(&state);
    into[0] = pair.x;
    into[1] = pair.y;
  }
};

}  // namespace

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the baselines that use cuRAND's normals.");
  useDevice(request.device);
  Table rows;
  measure<TwoTrials<Xorwow>>("curand-normal", request, rows);
  measure<TwoTrials<XorwowPairs>>("curand-normal2", request, rows);
  print(csvOf(rows));
  return 0;
}

}  // namespace mc
