// The baselines for `fused`: cuRAND's generators inside the kernel, seeded outside the time.
#include <curand_kernel.h>

#include "gpu_baseline.cuh"

namespace bench {
namespace {

template <typename State>
__global__ void seedStates(uint64_t seed, State* states) {
  curand_init(seed, mc::threadInGrid(), 0, &states[mc::threadInGrid()]);
}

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

template <typename State, unsigned BlockSize>
__global__ void __launch_bounds__(BlockSize)
    countHits(const State* states, uint64_t pairs, mc::Count* total) {
  const uint64_t thread = mc::threadInGrid();
  const auto myPairs =
      static_cast<uint32_t>(mc::divideRoundingUp(pairs - thread, mc::threadsInGrid()));
  State state = states[thread];
  uint32_t hits = 0;
#pragma unroll 5  // XORWOW's five words then end up where they started, with no moves
  for (uint32_t pair = 0; pair < myPairs; ++pair) {
    float unit[2][6];
    drawTwelve(state, unit);
    hits += fastHits(throwFrom(unit[0])) + fastHits(throwFrom(unit[1]));
  }
  mc::addBlockSum<BlockSize>(hits, total);
}

template <typename State, unsigned BlockSize>
mc::Row measure(const char* name, mc::GpuTimer& timer, uint64_t seed, uint64_t trials) {
  const unsigned blocks = 8 * mc::residentBlocks(countHits<State, BlockSize>, BlockSize);
  const mc::DeviceArray<State> states(uint64_t{blocks} * BlockSize);
  if (trials / 2 < states.size()) mc::fail("--trials is too few to fill this GPU");
  seedStates<<<blocks, BlockSize>>>(seed, states.data());
  CUDA_CHECK_LAUNCH();

  mc::DeviceArray<mc::Count> total(1);
  const auto reset = [&] { total.fillBytes(0); };
  const auto launch = [&] {
    countHits<State, BlockSize><<<blocks, BlockSize>>>(states.data(), trials / 2, total.data());
  };
  mc::Result result = timeMonitored(timer, reset, launch);
  result.trials = trials / 2 * 2;
  result.blockSize = BlockSize;
  mc::Count hits = 0;
  total.download(&hits);
  result.hits = hits;
  return checkedRow(name, result);
}

template <typename State>
void measureBlockSizes(const char* name, mc::GpuTimer& timer, uint64_t seed, uint64_t trials,
                       mc::Table& rows) {
  rows.push_back(measure<State, 128>(name, timer, seed, trials));
  rows.push_back(measure<State, 256>(name, timer, seed, trials));
  rows.push_back(measure<State, 512>(name, timer, seed, trials));
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int device = 0;
  mc::parseOptions(argc, argv, "Times the baselines that use cuRAND.",
                   {mc::seedOption(seed), mc::trialsOption(trials), mc::deviceOption(device)});
  mc::useDevice(device);
  mc::GpuTimer timer;
  mc::Table rows;
  measureBlockSizes<curandStateXORWOW_t>("curand-xorwow", timer, seed, trials, rows);
  measureBlockSizes<curandStatePhilox4_32_10_t>("curand-philox", timer, seed, trials, rows);
  mc::print(mc::csvOf(rows));
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return mc::statusOf("curand", [&] { return bench::run(argc, argv); });
}
