// Stands in for the CUDA samples' header of this name, whose old copies do not compile on CUDA 13.
// It has the two things that the course's programs call. It is C++98, as they may be.
#pragma once

#include <cuda_runtime.h>

#include "helper_functions.h"

#define checkCudaErrors(call) stopOnCudaError((call), #call, __FILE__, __LINE__)

inline void stopOnCudaError(cudaError_t error, const char* call, const char* file, int line) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "CUDA error at %s:%d, %s: %s\n", file, line, call, cudaGetErrorString(error));
  exit(EXIT_FAILURE);
}

// The sweep shows the program only the GPU that it chose.
inline int findCudaDevice(int /*argc*/, const char* const* /*argv*/) {
  checkCudaErrors(cudaSetDevice(0));
  return 0;
}
