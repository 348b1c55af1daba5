// One kernel with its memory. The host's side of any CUDA program: allocate, copy in, launch, copy
// out.
#pragma once

#include "../../../helper_cuda.h"
#include "../cpu/kernels.h"
#include "harness.cuh"
#include "pinned.cuh"

namespace mc {

// What a kernel reads and writes, on the host. An array that it does not use has size zero, and
// costs nothing. Making them needs no GPU.
struct HostArrays {
  HostArrays(Traffic traffic, uint64_t seed, uint64_t trials)
      : floats(makeInputTables(cpuWith(), seed, traffic.reads == Reads::Floats ? trials : 0)),
        words(makeWordTables(cpuWith(), seed, traffic.reads == Reads::Words ? trials : 0)),
        flags(traffic.flagsPerTrial() * trials),
        total(traffic.writes == Writes::Total ? 1 : 0) {}

  HostArray<float> floats;
  HostArray<uint32_t> words;
  HostArray<Flag> flags;
  HostArray<Count> total;
};

class Workspace {
 public:
  Workspace(const Kernel& kernel, unsigned blockSize, uint64_t seed, Range trials,
            const HostArrays& host)
      : kernel_(kernel),
        host_(host),
        floats_(host.floats.size()),
        words_(host.words.size()),
        flags_(host.flags.size()),
        total_(host.total.size()),
        blockSize_(blockSize),
        on_{floats_.data(), words_.data(), flags_.data(), total_.data(), seed, trials, 0} {}

  // Gives whether the host's arrays are now pinned. A system may not allow that many pages of it.
  bool pin() {
    if (pinned_.add(host_.floats.data(), floats_.bytes()) &&
        pinned_.add(host_.words.data(), words_.bytes()) &&
        pinned_.add(host_.flags.data(), flags_.bytes()) &&
        pinned_.add(host_.total.data(), total_.bytes())) {
      return true;
    }
    unpin();
    return false;
  }

  void unpin() { pinned_.clear(); }

  void upload() {
    floats_.upload(host_.floats.data());
    words_.upload(host_.words.data());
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
    flags_.download(host_.flags.data());
    total_.download(host_.total.data());
  }

  uint64_t hits() const {
    if (host_.total.size() > 0) return *host_.total.data();
    return sumFlags(host_.flags.size() < kTrialsWorthHelp ? cpuWith(1) : cpuWith(), host_.flags);
  }

 private:
  const Kernel& kernel_;
  const HostArrays& host_;
  PinnedPages pinned_;
  DeviceArray<float> floats_;
  DeviceArray<uint32_t> words_;
  DeviceArray<Flag> flags_;
  DeviceArray<Count> total_;
  unsigned blockSize_;
  Launch on_;
};

}  // namespace mc
