// A right Project #5 program. class.sh edits it, a line at a time, into other styles and mistakes.
#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#ifndef BLOCKSIZE
#define BLOCKSIZE 128
#endif
#ifndef NUMTRIALS
#define NUMTRIALS 1024
#endif

// #define PROJECT1
#ifdef PROJECT1
const float kRanges[][2] = {{-10, 10}, {10, 30}, {45, 55}, {10, 30}, {10, 90}, {20, 20}};
#else
const float kRanges[][2] = {{-10, 10}, {15, 35}, {40, 50}, {5, 30}, {10, 70}, {15, 30}};
#endif

using Real = float;
using Flag = int;

__global__ void kernel(const Real* tx, const Real* txv, const Real* ty, const Real* sv,
                       const Real* theta, const Real* halflen, Flag* flags) {
  const unsigned n = blockIdx.x * blockDim.x + threadIdx.x;
  const Real angle = theta[n] * 0.0174532925F;
  const Real t = ty[n] / (sv[n] * sin(angle));
  const bool hit = fabs(sv[n] * cos(angle) * t - tx[n] - txv[n] * t) < halflen[n];
  flags[n] = hit;
}

Real draw(float low, float high) {
  return low + (high - low) * static_cast<Real>(random()) / 2147483648.0F;
}

int main() {
  static Real host[6][NUMTRIALS];
  static Flag hostFlags[NUMTRIALS];
  Real* d[6];
  Flag* flags = nullptr;
  srandom(475);
  for (int i = 0; i < 6; ++i) {
    for (Real& value : host[i]) value = draw(kRanges[i][0], kRanges[i][1]);
    cudaMalloc(&d[i], sizeof host[i]);
    cudaMemcpy(d[i], host[i], sizeof host[i], cudaMemcpyHostToDevice);
  }
  cudaMalloc(&flags, sizeof hostFlags);
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  kernel<<<NUMTRIALS / BLOCKSIZE, BLOCKSIZE>>>(d[0], d[1], d[2], d[3], d[4], d[5], flags);
  cudaEventRecord(stop);
  cudaMemcpy(hostFlags, flags, sizeof hostFlags, cudaMemcpyDeviceToHost);
  double hits = 0;
  for (const Flag flag : hostFlags) hits += flag;
  float milliseconds = 0;
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(&milliseconds, start, stop);
  const double rate = NUMTRIALS / 1e3 / milliseconds;
  const double percent = 100 * hits / NUMTRIALS;
  printf("Trials = %d, MegaTrials/s = %.2f, Probability = %.2f%%\n", NUMTRIALS, rate, percent);
  return 0;
}
