// The baselines for `fused`: cuRAND's generators inside the kernel, seeded outside the time.
#include "curand_baseline.cuh"
#include "snowball.cuh"

namespace mc {
namespace {

// Two trials at a time, since Philox gives its numbers in fours: none is wasted.
__device__ __forceinline__ void drawTwelve(curandStateXORWOW_t& state, float (&unit)[2][6]) {
  for (int at = 0; at < 12; ++at) unit[at / 6][at % 6] = curand_uniform(&state);
}

__device__ __forceinline__ void drawTwelve(curandStatePhilox4_32_10_t& state, float (&unit)[2][6]) {
  for (int at = 0; at < 12; at += 4) {
    const float4 four = curand_uniform4(&state);
    unit[at / 6][at % 6] = four.x;
    unit[(at + 1) / 6][(at + 1) % 6] = four.y;
    unit[(at + 2) / 6][(at + 2) % 6] = four.z;
    unit[(at + 3) / 6][(at + 3) % 6] = four.w;
  }
}

template <typename Generator>
struct TwoThrows {
  using State = Generator;
  static constexpr int kUnrolled = 5;  // XORWOW's five words then end up where they started

  __device__ static uint32_t hits(State& state) {
    float unit[2][6];
    drawTwelve(state, unit);
    return fastHits(throwFrom(unit[0])) + fastHits(throwFrom(unit[1]));
  }
};

}  // namespace

int run(int argc, char** argv) {
  const Request request(argc, argv, "Times the baselines that use cuRAND.");
  useDevice(request.device);
  Table rows;
  measure<TwoThrows<curandStateXORWOW_t>>("curand-xorwow", request, rows);
  measure<TwoThrows<curandStatePhilox4_32_10_t>>("curand-philox", request, rows);
  print(csvOf(rows));
  return 0;
}

}  // namespace mc
