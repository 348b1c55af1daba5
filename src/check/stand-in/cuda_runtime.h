// Stands in for the CUDA runtime, so that g++ can build a course program and the CPU can run it.
// What is not here does not compile, and the checker then says that the program needs a GPU.
// Types and numbers are CUDA's own, so linked/cuda.cpp serves the real runtime too. source.cpp
// rewrites launches, and words such as __device__.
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
#define __host__
#define __forceinline__ inline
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

namespace standin {
struct Indices {
  dim3 thread, block, blockSize, gridSize;
};
extern Indices indices;
}  // namespace standin

static const dim3 &threadIdx = standin::indices.thread, &blockIdx = standin::indices.block;
static const dim3 &blockDim = standin::indices.blockSize, &gridDim = standin::indices.gridSize;
const int warpSize = 32;

enum cudaError { cudaSuccess = 0, cudaErrorInvalidValue = 1, cudaErrorMemoryAllocation = 2 };
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};
enum {
  cudaHostAllocDefault,
  cudaHostAllocPortable,
  cudaHostAllocMapped,
  cudaHostAllocWriteCombined = 4
};
enum { cudaMemAttachGlobal = 1 };
typedef cudaError cudaError_t;
typedef struct CUstream_st* cudaStream_t;
typedef struct CUevent_st* cudaEvent_t;

struct cudaDeviceProp {
  char name[256];
  int major, minor, multiProcessorCount, maxThreadsPerBlock, warpSize;
  size_t totalGlobalMem, sharedMemPerBlock;
};

extern "C" {
extern char standinDynamicShared[];
cudaError_t cudaMalloc(void** memory, size_t bytes);
cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned flags = 1);
cudaError_t cudaHostAlloc(void** memory, size_t bytes, unsigned flags);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMemset(void* memory, int byte, size_t bytes);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream = 0);
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes, cudaStream_t stream);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void*), void* argument);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();
const char* cudaGetErrorString(cudaError_t error);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);
}

template <typename T>
cudaError_t cudaMalloc(T** memory, size_t bytes) {
  return cudaMalloc((void**)memory, bytes);
}
template <typename T>
cudaError_t cudaMallocManaged(T** memory, size_t bytes, unsigned flags = 1) {
  return cudaMallocManaged((void**)memory, bytes, flags);
}
template <typename T>
cudaError_t cudaHostAlloc(T** memory, size_t bytes, unsigned flags) {
  return cudaHostAlloc((void**)memory, bytes, flags);
}
template <typename T>
cudaError_t cudaMallocHost(T** memory, size_t bytes) {
  return cudaHostAlloc((void**)memory, bytes, 0);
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

// There is one device.
inline cudaError_t cudaSetDevice(int) { return cudaSuccess; }
inline cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  *properties = cudaDeviceProp{"the CPU", 7, 0, 8, 1024, warpSize, size_t(4) << 30, 48 << 10};
  return cudaSuccess;
}
inline cudaError_t cudaDeviceReset() { return cudaSuccess; }
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return *stream = (cudaStream_t)malloc(1), cudaSuccess;
}
inline cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return *event = (cudaEvent_t)malloc(1), cudaSuccess;
}
inline cudaError_t cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
inline cudaError_t cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
inline cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }
inline cudaError_t cudaMemsetAsync(void* memory, int byte, size_t bytes, cudaStream_t = 0) {
  return cudaMemset(memory, byte, bytes);
}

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

void requireBounds(unsigned mostThreads, unsigned leastBlocks = 0);
bool share(const volatile void* variable, size_t bytes);  // one that is __shared__

// Threads take turns, so any update is atomic. This copies to or from `address`, and tells the
// search for races that it was meant so.
void copyAtomically(const void* address, void* to, const void* from, size_t bytes);

// A kernel with its arguments, which is what cudaLaunchKernel takes here.
struct Thread {
  void (*run)(void* closure);
  void* closure;
  size_t bytes;
};

template <typename Closure>
void run(void* closure) {
  (*static_cast<Closure*>(closure))();
}

template <typename... Parameters>
struct Launch {
  void (*kernel)(Parameters...);
  dim3 grid, block;
  size_t sharedBytes;
  cudaStream_t stream;

  void operator()(Parameters... arguments) const {
    auto closure = std::bind(kernel, arguments...);
    const Thread thread = {run<decltype(closure)>, &closure, sizeof closure};
    cudaLaunchKernel(&thread, grid, block, 0, sharedBytes, stream);
  }
};

// The checker rewrites kernel<<<grid, block>>>(...) as standin::launch(kernel, grid, block)(...).
template <typename... Parameters>
Launch<Parameters...> launch(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                             size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return Launch<Parameters...>{kernel, grid, block, sharedBytes, stream};
}

}  // namespace standin

#define STANDIN_ATOMIC(name, result)                               \
  template <typename T, typename Value>                            \
  T name(T* address, Value given) {                                \
    T old;                                                         \
    standin::copyAtomically(address, &old, address, sizeof old);   \
    const T value = given, next = result;                          \
    standin::copyAtomically(address, address, &next, sizeof next); \
    return old;                                                    \
  }

STANDIN_ATOMIC(atomicAdd, old + value)
STANDIN_ATOMIC(atomicSub, old - value)
STANDIN_ATOMIC(atomicOr, old | value)
STANDIN_ATOMIC(atomicExch, value)
STANDIN_ATOMIC(atomicMin, min(old, value))
STANDIN_ATOMIC(atomicMax, max(old, value))
STANDIN_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
// NOLINTEND
