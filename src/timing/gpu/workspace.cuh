// One kernel with its memory. The host's side of any CUDA program: allocate, copy in, launch, copy
// out.
#pragma once

#include "../../../helper_cuda.h"
#include "../cpu/kernels.h"
#include "harness.cuh"

namespace mc {

class Workspace {
 public:
  // A table that the kernel does not read has size zero, and costs nothing.
  Workspace(const Kernel& kernel, unsigned blockSize, uint64_t seed, Range trials)
      : kernel_(kernel),
        hostFloats_(makeInputTables(cpuWith(), seed, reads(Reads::Floats) ? trials.size() : 0)),
        hostWords_(makeWordTables(cpuWith(), seed, reads(Reads::Words) ? trials.size() : 0)),
        hostFlags_(kernel.traffic.flagsPerTrial() * trials.size()),
        floats_(hostFloats_.size()),
        words_(hostWords_.size()),
        flags_(hostFlags_.size()),
        total_(kernel.traffic.writes == Writes::Total ? 1 : 0),
        blockSize_(blockSize),
        on_{floats_.data(), words_.data(), flags_.data(), total_.data(), seed, trials, 0} {}

  void upload() {
    floats_.upload(hostFloats_.data());
    words_.upload(hostWords_.data());
  }

  // Clears the last launch's output.
  void reset() {
    flags_.fillBytes(0xFF);  // a flag left unwritten spoils the sum
    total_.fillBytes(0);
  }

  // Asking about a kernel loads it onto the GPU, which is part of what a first launch costs.
  void launch() {
    if (on_.blocksAtOnce == 0)
      on_.blocksAtOnce = residentBlocks(kernel_.function.value, blockSize_);
    kernel_.launch(on_);
    CUDA_CHECK_LAUNCH();
  }

  void download() {
    flags_.download(hostFlags_.data());
    total_.download(&hostTotal_);
  }

  uint64_t hits() const { return hostTotal_ + sumFlags(cpuWith(1), hostFlags_); }

 private:
  bool reads(Reads tables) const { return kernel_.traffic.reads == tables; }

  const Kernel& kernel_;
  HostArray<float> hostFloats_;
  HostArray<uint32_t> hostWords_;
  HostArray<Flag> hostFlags_;
  Count hostTotal_ = 0;
  DeviceArray<float> floats_;
  DeviceArray<uint32_t> words_;
  DeviceArray<Flag> flags_;
  DeviceArray<Count> total_;
  unsigned blockSize_;
  Launch on_;
};

}  // namespace mc
