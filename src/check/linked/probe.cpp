// Watches a CUDA program from outside: the linker's --wrap sends its allocations, copies and
// launches here. The same object serves the real runtime and the stand-in. record.h has the modes.
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <deque>

#include "../../util/text.h"
#include "../record.h"
#include "../stand-in/cuda_runtime.h"

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
cudaError_t __real_cudaMalloc(void** memory, size_t bytes);
cudaError_t __real_cudaMallocManaged(void** memory, size_t bytes, unsigned flags);
decltype(cudaFree) __real_cudaFree;
decltype(cudaMemcpy) __real_cudaMemcpy;
decltype(cudaMemcpyAsync) __real_cudaMemcpyAsync;
}
// NOLINTEND(readability-identifier-naming)

namespace mc {
namespace {

constexpr size_t kMarginBytes = 4096;  // after a marked array, to catch a write past its end
constexpr size_t kMostRecordedBytes = size_t{64} << 20;
constexpr int kMostRecordedLaunches = 40;
constexpr char kStrayAccess[] = "the kernel reads or writes outside of device memory";

using Bytes = std::string;
using Launch = std::function<cudaError_t()>;

struct Array {
  char* start;
  size_t bytes;
  bool isManaged;
  bool isFreed;
  bool isWritten;  // by a kernel
  size_t copiedIn;
  size_t copiedOut;
  Bytes before;
  Bytes after;

  // The stand-in's pages end where an array does, so an access soon after that is a fault.
  bool holds(const void* address, size_t beyond = 0) const {
    return !isFreed && address >= start && address < start + bytes + beyond;
  }
};

Bytes download(const char* from, size_t count) {
  Bytes bytes(count, 0);
  __real_cudaMemcpy(&bytes[0], from, count, cudaMemcpyDeviceToHost);
  return bytes;
}

void upload(char* to, const Bytes& bytes) {
  __real_cudaMemcpy(to, bytes.data(), bytes.size(), cudaMemcpyHostToDevice);
}

class Probe {
 public:
  // Never destroyed, for the program's own destructors may still free memory.
  static Probe& instance() {
    static Probe* const probe = new Probe;
    return *probe;
  }

  size_t margin() const { return mode_ == record::kMarked ? kMarginBytes : 0; }

  cudaError_t allocated(cudaError_t status, void* const* memory, size_t bytes, bool isManaged) {
    if (status != cudaSuccess || bytes == 0) return status;
    arrays_.push_back({static_cast<char*>(*memory), bytes, isManaged, false, false, 0, 0, "", ""});
    cudaMemset(*memory, mode_ == record::kMarked ? record::kMarker : 0, bytes + margin());
    return cudaDeviceSynchronize();
  }

  void freed(const void* memory) {
    if (Array* array = arrayAt(memory)) array->isFreed = true;
  }

  void copying(const void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    Array* target = arrayAt(to);
    Array* source = arrayAt(from);
    if (target != nullptr) target->copiedIn += bytes;
    if (source != nullptr) source->copiedOut += bytes;
    if (kind == cudaMemcpyDeviceToHost && source == nullptr && isDeviceOnly(target)) {
      mistake(
          "a copy goes the wrong way: it says cudaMemcpyDeviceToHost, but its first argument, "
          "the destination, is on the device");
    }
    if (kind == cudaMemcpyHostToDevice && target == nullptr && isDeviceOnly(source)) {
      mistake(
          "a copy goes the wrong way: it says cudaMemcpyHostToDevice, but its first argument, "
          "the destination, is on the host");
    }
    requireRoom(target, to, bytes);
    requireRoom(source, from, bytes);
  }

  cudaError_t launch(const Launch& send, dim3 grid, dim3 block) {
    if (mode_ == record::kDisturbed) disturb(send);
    record::note(record::kLaunches, "launch");
    const bool isRecorded = mode_ == record::kMarked && ++launches_ <= kMostRecordedLaunches;
    const std::vector<Bytes> before = isRecorded ? contents() : std::vector<Bytes>();
    isInKernel_ = true;
    const cudaError_t status = send();
    isInKernel_ = false;
    const cudaError_t ended = status != cudaSuccess ? status : cudaDeviceSynchronize();
    const unsigned threads = block.x * block.y * block.z;
    if (threads == 0 || threads > 1024 || grid.x == 0) {
      mistake(
          format("it launches %u blocks of %u threads, and a launch needs at least one block, "
                 "of 1 to 1024 threads",
                 grid.x, threads));
    } else if (contains(cudaGetErrorString(ended), "illegal memory access")) {
      mistake(kStrayAccess);
    } else if (ended != cudaSuccess) {
      record::note(record::kFailures, format("its kernel failed: %s", cudaGetErrorString(ended)));
    } else if (isRecorded) {
      keep(before, contents());
    }
    return status;
  }

 private:
  Probe() : mode_(environmentValue(record::kModeVariable)) {
    std::atexit([] { instance().save(); });
    struct sigaction action = {};
    action.sa_flags = SA_SIGINFO;
    action.sa_sigaction = [](int /*signal*/, siginfo_t* fault, void* /*context*/) {
      instance().explainFault(fault->si_addr);
    };
    sigaction(SIGSEGV, &action, &earlierAction_);
  }

  static void mistake(const std::string& clause) { record::note(record::kMistakes, clause); }
  static bool isDeviceOnly(const Array* array) { return array != nullptr && !array->isManaged; }

  static void requireRoom(const Array* array, const void* address, size_t bytes) {
    if (array == nullptr ||
        static_cast<const char*>(address) + bytes <= array->start + array->bytes)
      return;
    mistake(format("a copy of %zu bytes runs past the end of a device array of %zu bytes", bytes,
                   array->bytes));
  }

  Array* arrayAt(const void* address, size_t beyond = 0) {
    for (Array& array : arrays_) {
      if (array.holds(address, beyond)) return &array;
    }
    return nullptr;
  }

  // The access is then made again, and ends the program as it would have.
  void explainFault(const void* address) {
    sigaction(SIGSEGV, &earlierAction_, nullptr);
    const Array* array = arrayAt(address, isInKernel_ ? kMostRecordedBytes : 0);
    if (array == nullptr && isInKernel_) mistake(kStrayAccess);
    if (array == nullptr) return;
    mistake(isInKernel_
                ? format("the kernel reads or writes past the end of a device array of %zu bytes",
                         array->bytes)
                : "the host reads or writes through a device pointer, where it needs cudaMemcpy");
  }

  std::vector<Bytes> contents() const {
    cudaDeviceSynchronize();  // a copy may be on its way in another stream
    return mapped(arrays_, [](const Array& array) {
      const bool isLeftOut = array.isFreed || array.bytes > kMostRecordedBytes;
      return isLeftOut ? Bytes() : download(array.start, array.bytes);
    });
  }

  void keep(const std::vector<Bytes>& before, const std::vector<Bytes>& after) {
    for (size_t at = 0; at < arrays_.size(); ++at) {
      Array& array = arrays_[at];
      array.before = before[at];
      array.after = after[at];
      array.isWritten = array.isWritten || array.before != array.after;
      if (array.isFreed) continue;
      if (download(array.start + array.bytes, margin()) != Bytes(margin(), record::kMarker))
        mistake(
            format("the kernel writes past the end of a device array of %zu bytes", array.bytes));
    }
  }

  void save() const {
    if (launches_ == 0 || launches_ > kMostRecordedLaunches) return;
    Table rows;
    for (const Array& array : arrays_) {
      std::ofstream(record::pathOf(format("before-%zu", rows.size()))) << array.before;
      std::ofstream(record::pathOf(format("after-%zu", rows.size()))) << array.after;
      rows.push_back({{"managed", array.isManaged ? "1" : "0"},
                      {"written", array.isWritten ? "1" : "0"},
                      {"copied_in", std::to_string(array.copiedIn)},
                      {"copied_out", std::to_string(array.copiedOut)}});
    }
    std::ofstream(record::pathOf(record::kArrays)) << csvOf(rows);
  }

  std::vector<Bytes> resultFrom(const std::vector<Bytes>& start, const Launch& send) const {
    for (size_t at = 0; at < start.size(); ++at) upload(arrays_[at].start, start[at]);
    cudaDeviceSynchronize();
    send();
    return contents();
  }

  // Reorders one array at a time, all but its first elements, and sees whether another changes.
  [[noreturn]] void disturb(const Launch& send) const {
    constexpr std::ptrdiff_t kStep = 16;  // whole floats and whole doubles
    const std::vector<Bytes> start = contents();
    const std::vector<Bytes> usual = resultFrom(start, send);
    for (int repeat = 0; repeat < 4; ++repeat) {
      if (resultFrom(start, send) != usual) record::note(record::kRaces, "race");
    }
    for (size_t at = 0; at < start.size(); ++at) {
      if (start[at].size() <= 2 * kStep || start[at] != usual[at]) continue;
      std::vector<Bytes> changed = start;
      Bytes& array = changed[at];
      std::rotate(array.begin() + kStep, array.begin() + 2 * kStep, array.end());
      changed = resultFrom(changed, send);
      changed[at] = usual[at];
      if (changed == usual) record::note(record::kIgnored, std::to_string(at));
    }
    _exit(0);
  }

  std::string mode_;
  std::deque<Array> arrays_;
  int launches_ = 0;
  volatile bool isInKernel_ = false;
  struct sigaction earlierAction_ = {};
};

Probe& probe() { return Probe::instance(); }

}  // namespace
}  // namespace mc

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

cudaError_t __wrap_cudaMalloc(void** memory, size_t bytes) {
  const cudaError_t status = __real_cudaMalloc(memory, bytes + mc::probe().margin());
  return mc::probe().allocated(status, memory, bytes, false);
}

cudaError_t __wrap_cudaMallocManaged(void** memory, size_t bytes, unsigned flags) {
  const cudaError_t status = __real_cudaMallocManaged(memory, bytes + mc::probe().margin(), flags);
  return mc::probe().allocated(status, memory, bytes, true);
}

cudaError_t __wrap_cudaFree(void* memory) {
  mc::probe().freed(memory);
  return __real_cudaFree(memory);
}

cudaError_t __wrap_cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  mc::probe().copying(to, from, bytes, kind);
  return __real_cudaMemcpy(to, from, bytes, kind);
}

cudaError_t __wrap_cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream) {
  mc::probe().copying(to, from, bytes, kind);
  return __real_cudaMemcpyAsync(to, from, bytes, kind, stream);
}

// Weak, since a toolkit has only some of these names.
#define WRAP_LAUNCH(name)                                                                         \
  __attribute__((weak)) decltype(cudaLaunchKernel) __real_##name;                                 \
  cudaError_t __wrap_##name(const void* kernel, dim3 grid, dim3 block, void** arguments,          \
                            size_t sharedBytes, cudaStream_t stream) {                            \
    return mc::probe().launch(                                                                    \
        [&] { return __real_##name(kernel, grid, block, arguments, sharedBytes, stream); }, grid, \
        block);                                                                                   \
  }

WRAP_LAUNCH(cudaLaunchKernel)
WRAP_LAUNCH(cudaLaunchKernel_ptsz)
WRAP_LAUNCH(__cudaLaunchKernel)
WRAP_LAUNCH(__cudaLaunchKernel_ptsz)
}
// NOLINTEND(readability-identifier-naming)
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
