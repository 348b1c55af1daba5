// Checked CUDA calls, the choice of device, and buffers and events that free themselves.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstdlib>

#include "src/util/failure.h"

#define CUDA_CHECK(call) mc::checkCuda((call), #call, __FILE__, __LINE__)

// A launch returns nothing: its error waits for the next call to ask.
#define CUDA_CHECK_LAUNCH() mc::checkCuda(cudaGetLastError(), "the launch", __FILE__, __LINE__)

namespace mc {

inline const char* remedyFor(cudaError_t error) {
  switch (error) {
    case cudaErrorInsufficientDriver:
      return "\n  This machine has no NVIDIA driver, or one older than the toolkit that built this "
             "program.\n  On a login host, use `make submit`. Otherwise `make doctor` finds a "
             "toolkit that suits.";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
#if CUDART_VERSION >= 11010
    case cudaErrorUnsupportedPtxVersion:
#endif
      return "\n  This program was built for another model of GPU. Build it on this machine with "
             "make and\n  without ARCH, or give nvcc the -arch that `make doctor` prints.";
    case cudaErrorNoDevice:
      return "\n  No GPU is visible. Check CUDA_VISIBLE_DEVICES; in a batch job, ask for a GPU.";
    case cudaErrorDevicesUnavailable:
      return "\n  Another process has this GPU to itself. Choose another, or wait.";
    default:
      return "";
  }
}

inline void checkCuda(cudaError_t error, const char* call, const char* file, int line) {
  if (error == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would be blamed for it too
  fail("%s (%s:%d, %s)%s", cudaGetErrorString(error), file, line, call, remedyFor(error));
}

// This loads the driver, and takes nothing of any GPU yet.
inline int countDevices() {
  // We use one stream, and fewer queues start sooner.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", 0);
  // A launch that waits for its kernel would put the host's delays into every timing.
  unsetenv("CUDA_LAUNCH_BLOCKING");
  int count = 0;
  CUDA_CHECK(cudaGetDeviceCount(&count));
  return count;
}

inline void useDevice(int device) {
  const int count = countDevices();
  if (device >= count) fail("there is no GPU %d: %d visible, numbered from 0", device, count);
  CUDA_CHECK(cudaSetDevice(device));
}

inline int deviceAttribute(cudaDeviceAttr attribute) {
  int device = 0;
  int value = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

// Asking takes most of a millisecond, and a process uses only one device.
inline double ratedMhz() {
  static const double megahertz = deviceAttribute(cudaDevAttrClockRate) / 1e3;
  return megahertz;
}

inline double deviceBytesFree() {
  size_t free = 0;
  size_t total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return static_cast<double>(free);
}

inline int residentThreads() {
  return deviceAttribute(cudaDevAttrMultiProcessorCount) *
         deviceAttribute(cudaDevAttrMaxThreadsPerMultiProcessor);
}

// How many blocks of this kernel the whole GPU can hold at once.
template <typename KernelFunction>
unsigned residentBlocks(KernelFunction kernel, unsigned blockSize, size_t sharedBytes = 0) {
  int perMultiprocessor = 0;
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &perMultiprocessor, kernel, static_cast<int>(blockSize), sharedBytes));
  return perMultiprocessor * deviceAttribute(cudaDevAttrMultiProcessorCount);
}

// An empty array makes no CUDA call at all.
template <typename T>
class DeviceArray : Uncopyable {
 public:
  explicit DeviceArray(std::uint64_t size) : bytes_(size * sizeof(T)) {
    if (bytes_ > 0) CUDA_CHECK(cudaMalloc(&data_, bytes_));
  }
  ~DeviceArray() { cudaFree(data_); }  // a destructor cannot throw, and the next call reports

  T* data() const { return data_; }
  std::uint64_t size() const { return bytes_ / sizeof(T); }
  std::uint64_t bytes() const { return bytes_; }

  void fillBytes(int byte) {
    if (bytes_ > 0) CUDA_CHECK(cudaMemset(data_, byte, bytes_));
  }
  void upload(const void* from) {
    if (bytes_ > 0) CUDA_CHECK(cudaMemcpy(data_, from, bytes_, cudaMemcpyHostToDevice));
  }
  void download(T* to) const { download(to, size()); }
  void download(void* to, std::uint64_t count) const {
    if (count > 0) CUDA_CHECK(cudaMemcpy(to, data_, count * sizeof(T), cudaMemcpyDeviceToHost));
  }

 private:
  T* data_ = nullptr;
  std::uint64_t bytes_;
};

class Event : Uncopyable {
 public:
  Event() { CUDA_CHECK(cudaEventCreate(&event_)); }
  ~Event() { cudaEventDestroy(event_); }

  void record() { CUDA_CHECK(cudaEventRecord(event_)); }

  // Both wait until the GPU has reached this event.
  void wait() const { CUDA_CHECK(cudaEventSynchronize(event_)); }
  double secondsSince(const Event& start) const {
    float milliseconds = 0;
    wait();
    CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start.event_, event_));
    return milliseconds / 1e3;
  }

 private:
  cudaEvent_t event_ = nullptr;
};

}  // namespace mc
