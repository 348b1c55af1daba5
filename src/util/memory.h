// Large host arrays, and the check that they will fit.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

namespace mc {

// Fails with the size needed and the size free. `where` is "host" or "GPU".
void requireRoom(const char* where, std::uint64_t trials, std::uint64_t bytesPerTrial,
                 double bytesFree);

// What the system, and any batch job or container around this process, has left to give.
double hostBytesFree();

// What may be held only to save time: 1 GiB, or a quarter of what is free.
double hostBytesToSpare();

void* allocateAligned(std::uint64_t bytes);

// Unlike a vector it starts unwritten, so each page lands near the thread that fills it.
template <typename T>
class HostArray {
 public:
  explicit HostArray(std::uint64_t size)
      : data_(static_cast<T*>(allocateAligned(size * sizeof(T))), std::free), size_(size) {}

  T* data() const { return data_.get(); }
  std::uint64_t size() const { return size_; }

 private:
  std::unique_ptr<T, void (*)(void*)> data_;
  std::uint64_t size_;
};

}  // namespace mc
