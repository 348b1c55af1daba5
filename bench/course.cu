// The assignment as a student hands it in: one kernel, one launch, one printed line. `make bench`
// builds and runs it once for each cell, to time the course's own way of sweeping. It stands alone
// so that it compiles as fast as such a program does.
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "../params.h"

namespace {

constexpr int kInputs = 6;
constexpr float kLow[kInputs] = {-10, 15, 40, 5, 10, 15};  // tx, txv, ty, sv, theta, halflen
constexpr float kHigh[kInputs] = {10, 35, 50, 30, 70, 30};
float hostTables[kInputs][kNumTrials];
int hostFlags[kNumTrials];

__global__ void throwSnowballs(const float (*in)[kNumTrials], int* flags) {
  const unsigned trial = blockIdx.x * blockDim.x + threadIdx.x;
  const float radians = in[4][trial] * 0.0174532925F;
  const float t = in[2][trial] / (in[3][trial] * sinf(radians));
  const float truck = in[0][trial] + in[1][trial] * t;
  flags[trial] = fabsf(in[3][trial] * cosf(radians) * t - truck) < in[5][trial];
}

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
  std::exit(1);
}

}  // namespace

int main(int argc, char** argv) {
  for (unsigned trial = 0; trial < kNumTrials; ++trial) {
    for (int input = 0; input < kInputs; ++input) {
      const auto unit = static_cast<float>(drand48());
      hostTables[input][trial] = kLow[input] + (kHigh[input] - kLow[input]) * unit;
    }
  }

  float (*tables)[kNumTrials] = nullptr;
  int* flags = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  float milliseconds = 0;
  check(cudaSetDevice(argc > 1 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0));
  check(cudaMalloc(&tables, sizeof hostTables));
  check(cudaMalloc(&flags, sizeof hostFlags));
  check(cudaMemcpy(tables, hostTables, sizeof hostTables, cudaMemcpyHostToDevice));
  check(cudaEventCreate(&start));
  check(cudaEventCreate(&stop));
  check(cudaEventRecord(start));
  throwSnowballs<<<kNumTrials / kBlockSize, kBlockSize>>>(tables, flags);
  check(cudaGetLastError());
  check(cudaEventRecord(stop));
  check(cudaEventSynchronize(stop));
  check(cudaEventElapsedTime(&milliseconds, start, stop));
  check(cudaMemcpy(hostFlags, flags, sizeof hostFlags, cudaMemcpyDeviceToHost));

  double hits = 0;
  for (const int flag : hostFlags) hits += flag;
  const double trials = kNumTrials;
  std::printf("trials = %.0f, blocksize = %u, megatrials/second = %.4f, probability = %.4f%%\n",
              trials, kBlockSize, trials / milliseconds / 1e3, 100 * hits / trials);
  return 0;
}
