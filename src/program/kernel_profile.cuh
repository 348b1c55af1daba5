// What launches.cu learns of each of a program's kernels, as it goes about its own work.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>

#include "../timing/gpu/timer.cuh"
#include "../timing/row.h"
#include "kernel_name.h"

namespace mc {

// What stands between <<< and >>>. A cudaLaunchConfig_t begins like this, but an old toolkit has
// none.
struct LaunchConfig {
  dim3 grid;
  dim3 block;
  size_t sharedBytes;
  cudaStream_t stream;

  uint64_t blocks() const { return uint64_t{grid.x} * grid.y * grid.z; }
  unsigned blockSize() const { return block.x * block.y * block.z; }
  uint64_t threads() const { return blocks() * blockSize(); }
};

// A program's kernels, each with its launches, its time on the GPU, its resources and its grid.
//
// An event goes into the launch's stream before it, and another after. Nothing waits for them until
// they are thousands of launches old, or the program ends, so its work overlaps as it would have.
class KernelProfile {
 public:
  // Launches know a kernel by its address, or by a handle that stands for one.
  void name(const void* kernel, const char* symbol) {
    const std::lock_guard<std::mutex> lock(mutex_);
    symbols_[kernel] = symbol;
  }
  void alias(const void* handle, const void* kernel) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (symbols_.count(kernel) > 0) symbols_[handle] = symbols_[kernel];
  }

  // Gives what `launch` does. A null `kernel` stands for a graph, whose kernels cannot be seen.
  cudaError_t time(const void* kernel, const LaunchConfig& config,
                   const std::function<cudaError_t()>& launch) {
    const std::lock_guard<std::mutex> lock(mutex_);
    Interval interval = {nullptr, nullptr, nullptr};
    try {
      interval.entry = &entryFor(kernel, config);  // loads the kernel, before its time starts
      interval.start = recordEvent(config.stream);
    } catch (const std::exception&) {
      return launch();  // there is no GPU, or it has failed: the program is to find that out itself
    }
    const cudaError_t status = launch();
    if (status != cudaSuccess) {
      cudaEventDestroy(interval.start);
      return status;
    }
    ++interval.entry->launches;
    interval.stop = recordEvent(config.stream);
    pending_.push_back(interval);
    if (pending_.size() > kMostPending) finishOldest();
    return status;
  }

  // While the events still exist: before the program ends, or resets the device.
  void finish() {
    const std::lock_guard<std::mutex> lock(mutex_);
    while (!pending_.empty()) finishOldest();
  }

  // In the order of their first launches. A kernel that failed on the GPU has no time.
  std::string csv() const {
    Table rows;
    for (const Entry& entry : entries_) {
      if (entry.launches > 0) rows.push_back(rowFor(entry));
    }
    return csvOf(rows, rowFor({"heading", {}, {}, 0, 0, 0}));
  }

 private:
  static constexpr size_t kMostPending = 4096;  // a GPU queues about a thousand launches

  struct Entry {
    std::string symbol;
    LaunchConfig largest;
    Resources resources;  // in that launch
    uint64_t launches;
    uint64_t timed;
    double seconds;
  };

  struct Interval {
    Entry* entry;
    cudaEvent_t start;
    cudaEvent_t stop;
  };

  static cudaEvent_t recordEvent(cudaStream_t stream) {
    cudaEvent_t event = nullptr;
    if (cudaEventCreate(&event) == cudaSuccess) cudaEventRecord(event, stream);
    return event;
  }

  Entry& entryFor(const void* kernel, const LaunchConfig& config) {
    const bool isKnown = symbols_.count(kernel) > 0;
    const Resources resources = isKnown ? resourcesOf(kernel, config.sharedBytes) : Resources();
    const std::string symbol = isKnown             ? symbols_[kernel]
                               : kernel == nullptr ? "CUDA graphs"
                                                   : "kernels loaded at run time";
    auto entry = findIf(entries_, [&](const Entry& each) { return each.symbol == symbol; });
    if (entry == entries_.end())
      entry = entries_.insert(entry, {symbol, config, resources, 0, 0, 0});
    if (config.threads() > entry->largest.threads()) {
      entry->largest = config;
      entry->resources = resources;
    }
    return *entry;
  }

  void finishOldest() {
    const Interval oldest = pending_.front();
    pending_.pop_front();
    float milliseconds = 0;
    if (cudaEventSynchronize(oldest.stop) == cudaSuccess &&
        cudaEventElapsedTime(&milliseconds, oldest.start, oldest.stop) == cudaSuccess) {
      oldest.entry->seconds += milliseconds / 1e3;
      ++oldest.entry->timed;
    }
    cudaEventDestroy(oldest.start);
    cudaEventDestroy(oldest.stop);
  }

  Row rowFor(const Entry& entry) const {
    Row row = {{"kernel", nameOf(entry)},
               {"launches", std::to_string(entry.launches)},
               {"gpu_seconds", entry.timed == entry.launches ? format("%.9f", entry.seconds) : ""}};
    row.set(fieldsOf(entry.resources));
    const bool isKernel = entry.resources.registers > 0;
    row.set({{"blocks", isKernel ? std::to_string(entry.largest.blocks()) : ""},
             {"blocksize", isKernel ? std::to_string(entry.largest.blockSize()) : ""}});
    return row;
  }

  // Overloads are told apart by their parameters.
  std::string nameOf(const Entry& entry) const {
    const std::string name = kernelName(entry.symbol);
    const auto namesakes =
        countIf(entries_, [&](const Entry& each) { return kernelName(each.symbol) == name; });
    return namesakes == 1 ? name : kernelSignature(entry.symbol);
  }

  std::mutex mutex_;
  std::map<const void*, std::string> symbols_;
  std::deque<Entry> entries_;  // a deque keeps its items in place as it grows
  std::deque<Interval> pending_;
};

}  // namespace mc
