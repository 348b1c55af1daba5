// The three small kernels that timing needs. With them in a file of their own, the code around them
// is plain C++, which compiles in half the time.
#pragma once

#include "../../../helper_cuda.h"

namespace mc {

// A kernel that holds back the work behind it until the host opens it, or for `mostCycles`.
class Gate : Uncopyable {
 public:
  Gate() { CUDA_CHECK(cudaMallocHost(&isOpen_, sizeof *isOpen_)); }
  ~Gate() { cudaFreeHost(isOpen_); }

  void close(int mostCycles);
  void open() { *isOpen_ = 1; }

 private:
  int* isOpen_ = nullptr;  // pinned, so the GPU reads it where it lies
};

// Reads all of `data`. `sink` is a word that it may write to.
void launchReadAll(const DeviceArray<uint4>& data, std::uint32_t* sink, unsigned blockSize);

// Processes take turns on a GPU. So a thread that reads the time in a loop sees it jump whenever
// another process has had a turn, and its cycles over the rest of the time give the clock.
struct ClockLog {
  std::uint64_t lastNanoseconds;
  std::uint64_t presentNanoseconds;
  std::uint64_t absentNanoseconds;
  std::uint64_t presentCycles;
};

// Goes on with the log, so a turn taken between two launches counts too.
void launchWatchClocks(std::uint64_t nanoseconds, ClockLog* log);

}  // namespace mc
