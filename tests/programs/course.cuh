// What the programs in this folder share. Each has one habit of the course's real ones.
#pragma once

#include "helper_cuda.h"
#include "helper_functions.h"

#ifndef BLOCKSIZE
#define BLOCKSIZE 64
#endif
#ifndef NUMTRIALS
#define NUMTRIALS 1024
#endif

// The share of the trials that hit: the snowball's.
#ifndef SHARE
#define SHARE 0.225
#endif

__global__ void countHits(unsigned first, int* hits) {
  const unsigned trial = first + blockIdx.x * blockDim.x + threadIdx.x;
  if (trial < SHARE * NUMTRIALS) atomicAdd(hits, 1);
}

struct Found {
  double rate;
  double percent;
};

// Like the course's skeleton, it complains of a failed launch and goes on.
inline Found timeLaunches(void (*launch)(int* hits)) {
  int* hits = nullptr;
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  findCudaDevice(0, nullptr);
  std::cout << "GPU Device 0: \"A GPU\" with compute capability 7.0\n\n";
  checkCudaErrors(cudaMalloc(&hits, sizeof(int)));
  checkCudaErrors(cudaMemset(hits, 0, sizeof(int)));
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  launch(hits);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  const cudaError_t error = cudaGetLastError();
  if (error != cudaSuccess) fprintf(stderr, "CUDA failure: '%s'\n", cudaGetErrorString(error));

  float milliseconds = 1;
  int total = 0;
  cudaEventElapsedTime(&milliseconds, start, stop);
  cudaMemcpy(&total, hits, sizeof total, cudaMemcpyDeviceToHost);
  return {NUMTRIALS / (milliseconds * 1e3), 100.0 * total / NUMTRIALS};
}

inline void launchOnce(int* hits) { countHits<<<NUMTRIALS / BLOCKSIZE, BLOCKSIZE>>>(0, hits); }

inline int printAsCsv(Found found) {
  printf("%d, %d, %.4f, %.2f\n", NUMTRIALS, BLOCKSIZE, found.rate, found.percent);
  return 0;
}
