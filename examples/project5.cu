// A Project #5 program that knows nothing of this project:  make sweep PROGRAM=examples/project5.cu
// NOLINTBEGIN(modernize-use-nullptr): the course builds it as C++98 where g++ is old
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

#include "helper_cuda.h"
#include "helper_functions.h"

#ifndef BLOCKSIZE
#define BLOCKSIZE 128
#endif
#ifndef NUMTRIALS
#define NUMTRIALS 1048576
#endif

__global__ void throwSnowballs(const float* tx, const float* txv, const float* ty, const float* sv,
                               const float* theta, const float* halflen, int* hits) {
  const unsigned trial = blockIdx.x * blockDim.x + threadIdx.x;
  if (trial >= NUMTRIALS) return;
  const float radians = theta[trial] * 0.0174532925F;
  const float t = ty[trial] / (sv[trial] * sinf(radians));
  const float truck = tx[trial] + txv[trial] * t;
  hits[trial] = fabsf(sv[trial] * cosf(radians) * t - truck) < halflen[trial];
}

// A table of random numbers on the GPU.
float* uniformTable(float low, float high) {
  std::vector<float> values(NUMTRIALS);
  for (size_t at = 0; at < values.size(); ++at) {
    values[at] = low + (high - low) * static_cast<float>(random()) / 2147483648.0F;
  }
  float* table = NULL;
  checkCudaErrors(cudaMalloc(&table, NUMTRIALS * sizeof(float)));
  checkCudaErrors(cudaMemcpy(table, &values[0], NUMTRIALS * sizeof(float), cudaMemcpyHostToDevice));
  return table;
}

int main(int argc, char** argv) {
  findCudaDevice(argc, argv);
  srandom(std::time(NULL));
  const float* tx = uniformTable(-10, 10);
  const float* txv = uniformTable(15, 35);
  const float* ty = uniformTable(40, 50);
  const float* sv = uniformTable(5, 30);
  const float* theta = uniformTable(10, 70);
  const float* halflen = uniformTable(15, 30);
  int* flags = NULL;
  checkCudaErrors(cudaMalloc(&flags, NUMTRIALS * sizeof(int)));

  cudaEvent_t start = NULL;
  cudaEvent_t stop = NULL;
  float milliseconds = 0;
  checkCudaErrors(cudaEventCreate(&start));
  checkCudaErrors(cudaEventCreate(&stop));
  checkCudaErrors(cudaEventRecord(start));
  throwSnowballs<<<(NUMTRIALS + BLOCKSIZE - 1) / BLOCKSIZE, BLOCKSIZE>>>(tx, txv, ty, sv, theta,
                                                                         halflen, flags);
  checkCudaErrors(cudaGetLastError());
  checkCudaErrors(cudaEventRecord(stop));
  checkCudaErrors(cudaEventSynchronize(stop));
  checkCudaErrors(cudaEventElapsedTime(&milliseconds, start, stop));

  std::vector<int> hostFlags(NUMTRIALS);
  checkCudaErrors(
      cudaMemcpy(&hostFlags[0], flags, NUMTRIALS * sizeof(int), cudaMemcpyDeviceToHost));
  double hits = 0;
  for (size_t at = 0; at < hostFlags.size(); ++at) hits += hostFlags[at];
  std::fprintf(stderr,
               "Number of Trials = %10d, Blocksize = %8d, MegaTrials/Second = %10.4lf, Probability "
               "= %6.2f%%\n",
               NUMTRIALS, BLOCKSIZE, NUMTRIALS / (milliseconds * 1e3), 100 * hits / NUMTRIALS);
  return 0;
}
// NOLINTEND(modernize-use-nullptr)
