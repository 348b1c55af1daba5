// Pinned host memory, which the system promises not to move. The GPU then copies straight from and
// to it, at the speed of its link. With ordinary, pageable memory the CPU must first copy each byte
// through a pinned buffer of the driver's.
#pragma once

#include <set>

#include "../../../helper_cuda.h"

namespace mc {

// Pins arrays where they lie, which is far quicker than cudaMallocHost and a copy.
class PinnedPages : Uncopyable {
 public:
  ~PinnedPages() { clear(); }

  // Gives whether the system allowed it. No two arrays may share a page, and HostArrays do not.
  bool add(void* array, size_t bytes) {
    if (bytes == 0 || arrays_.count(array) > 0) return true;
    if (cudaHostRegister(array, bytes, cudaHostRegisterDefault) != cudaSuccess) {
      cudaGetLastError();  // or the next launch would be blamed for it
      return false;
    }
    arrays_.insert(array);
    return true;
  }

  void clear() {
    for (void* array : arrays_) cudaHostUnregister(array);
    arrays_.clear();
  }

 private:
  std::set<void*> arrays_;
};

}  // namespace mc
