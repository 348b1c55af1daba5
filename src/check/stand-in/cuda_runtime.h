// Stands in for the CUDA runtime, so that g++ can build a course program and the CPU can run it.
// What is not here does not compile, and the checker then says that the program needs a GPU.
// Types and numbers are CUDA's own, so linked/probe.cpp serves the real runtime too.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <type_traits>

// NOLINTBEGIN: the names and their types are NVIDIA's
#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __expf expf
#define __logf logf
#define __powf powf
#define __sincosf sincosf

using std::abs;

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
      : x(width), y(height), z(depth) {}
};

extern dim3 threadIdx, blockIdx, blockDim, gridDim;
const int warpSize = 32;

enum cudaError { cudaSuccess = 0, cudaErrorInvalidValue = 1, cudaErrorMemoryAllocation = 2 };
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
typedef cudaError cudaError_t;
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;

struct cudaDeviceProp {
  char name[256];
  int major, minor, multiProcessorCount, maxThreadsPerBlock, warpSize;
  size_t totalGlobalMem, sharedMemPerBlock;
};

extern "C" {
cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags = 1);
cudaError_t cudaMallocHost(void** memory, size_t bytes);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMemset(void* memory, int byte, size_t bytes);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = 0);
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes, cudaStream_t stream);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);
}

template <typename T>
cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return cudaMalloc((void**)memory, bytes);
}
template <typename T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes) {
  return cudaMallocManaged((void**)memory, bytes);
}
template <typename T>
cudaError_t cudaMallocHost(T** memory, size_t bytes) {
  return cudaMallocHost((void**)memory, bytes);
}
template <typename T>
cudaError_t cudaMemcpyToSymbol(T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice) {
  return cudaMemcpy((char*)&symbol + offset, from, bytes, cudaMemcpyDefault);
}
template <typename T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost) {
  return cudaMemcpy(to, (const char*)&symbol + offset, bytes, cudaMemcpyDefault);
}

// There is one device, and each call has finished when it returns.
inline cudaError_t cudaSetDevice(int) { return cudaSuccess; }
inline cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaDeviceReset() { return cudaSuccess; }
inline cudaError_t cudaThreadSynchronize() { return cudaSuccess; }
inline cudaError_t cudaStreamCreate(cudaStream_t* stream) { return *stream = 0, cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaEventSynchronize(cudaEvent_t) { return cudaSuccess; }
inline cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
inline cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }

template <typename A, typename B>
typename std::common_type<A, B>::type min(A a, B b) {
  return b < a || a != a ? b : a;
}
template <typename A, typename B>
typename std::common_type<A, B>::type max(A a, B b) {
  return a < b || a != a ? b : a;
}
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float __fdividef(float a, float b) { return a / b; }
template <typename T>
T __ldg(const T* address) {
  return *address;
}

int __syncthreads_count(int predicate);
inline void __syncthreads() { __syncthreads_count(0); }

namespace standin {

// Threads take turns, so any write is atomic. This tells the search for races that it was meant so.
void wroteAtomically(const void* address, size_t bytes);

template <typename T, typename Value>
T exchange(T* address, Value value) {
  const T old = *address;
  *address = static_cast<T>(value);
  wroteAtomically(address, sizeof(T));
  return old;
}

void requireDevicePointer(const volatile void* pointer);
template <typename T>
void checkArgument(const T&) {}
template <typename T>
typename std::enable_if<std::is_object<T>::value>::type checkArgument(T* const& pointer) {
  requireDevicePointer(pointer);
}

// A kernel with its arguments, which is what cudaLaunchKernel takes here.
typedef std::function<void()> Thread;

template <typename... Parameters>
struct Launch {
  void (*kernel)(Parameters...);
  dim3 grid, block;
  size_t sharedBytes;

  void operator()(Parameters... arguments) const {
    const int each[] = {0, (checkArgument(arguments), 0)...};
    (void)each;
    const Thread thread = std::bind(kernel, arguments...);
    cudaLaunchKernel(&thread, grid, block, 0, sharedBytes, 0);
  }
};

// The checker rewrites kernel<<<grid, block>>>(...) as standin::launch(kernel, grid, block)(...).
template <typename... Parameters>
Launch<Parameters...> launch(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                             size_t sharedBytes = 0, cudaStream_t = 0) {
  return Launch<Parameters...>{kernel, grid, block, sharedBytes};
}

}  // namespace standin

template <typename T, typename Value>
T atomicAdd(T* address, Value value) {
  return standin::exchange(address, *address + static_cast<T>(value));
}
template <typename T, typename Value>
T atomicSub(T* address, Value value) {
  return standin::exchange(address, *address - static_cast<T>(value));
}
template <typename T, typename Value>
T atomicOr(T* address, Value value) {
  return standin::exchange(address, *address | static_cast<T>(value));
}
template <typename T, typename Value>
T atomicMin(T* address, Value value) {
  return standin::exchange(address, min(*address, static_cast<T>(value)));
}
template <typename T, typename Value>
T atomicMax(T* address, Value value) {
  return standin::exchange(address, max(*address, static_cast<T>(value)));
}
inline unsigned atomicInc(unsigned* address, unsigned limit) {
  return standin::exchange(address, *address >= limit ? 0 : *address + 1);
}
// NOLINTEND
