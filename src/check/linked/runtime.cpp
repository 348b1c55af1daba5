// The stand-in's memory, errors and events. Device memory is pages that are closed to the host, and
// it ends where its pages do. So a stray access is a fault, with or without AddressSanitizer.
#include <sys/mman.h>
#include <unistd.h>

#include "../../util/containers.h"
#include "../../util/stopwatch.h"
#include "../record.h"
#include "grid.h"

struct CUevent_st {  // NOLINT(readability-identifier-naming)
  double seconds;
};

namespace standin {
namespace {

constexpr size_t kGuardBytes = size_t{64} << 20;  // of addresses, with no memory behind them

struct Allocation {
  Memory pages;
  Memory array;
  bool isOpenToHost;

  bool holds(const volatile void* address, size_t bytes) const {
    const char* first = static_cast<const char*>(const_cast<const void*>(address));
    return first >= array.start && first + bytes <= array.start + array.bytes;
  }
};

// Never destroyed, for the program's own destructors may still free memory.
std::vector<Allocation>& allocations() {
  static auto* const all = new std::vector<Allocation>;
  return *all;
}

bool isAllocated(const volatile void* address, size_t bytes) {
  return mc::anyOf(allocations(),
                   [&](const Allocation& each) { return each.holds(address, bytes); });
}

// For as long as it lives, device memory can be read and written.
class OnDevice {
 public:
  OnDevice() { protect(PROT_READ | PROT_WRITE); }
  ~OnDevice() { protect(PROT_NONE); }
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;

 private:
  static void protect(int access) {
    for (const Allocation& each : allocations()) {
      if (!each.isOpenToHost) mprotect(each.pages.start, each.pages.bytes, access);
    }
  }
};

cudaError_t lastError = cudaSuccess;

cudaError_t refuse(cudaError_t error = cudaErrorInvalidValue) { return lastError = error; }

cudaError_t allocate(void** memory, size_t bytes, bool isOpenToHost) {
  const size_t page = sysconf(_SC_PAGESIZE);
  const size_t whole = (bytes + page - 1) / page * page;
  void* mapped = mmap(nullptr, page + whole + kGuardBytes, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return refuse(cudaErrorMemoryAllocation);
  char* pages = static_cast<char*>(mapped) + page;
  if (isOpenToHost) mprotect(pages, whole, PROT_READ | PROT_WRITE);
  allocations().push_back({{pages, whole}, {pages + whole - bytes, bytes}, isOpenToHost});
  *memory = allocations().back().array.start;
  return cudaSuccess;
}

}  // namespace

void requireDevicePointer(const volatile void* pointer) {
  if (pointer == nullptr || isAllocated(pointer, 0)) return;
  mc::record::note(mc::record::kMistakes,
                   "the kernel is given a pointer that is not to device memory: pass what "
                   "cudaMalloc gave, not the host's array");
}

}  // namespace standin

cudaError_t cudaMalloc(void** memory, size_t bytes) {
  return standin::allocate(memory, bytes, false);
}

cudaError_t cudaMallocManaged(void** memory, size_t bytes, unsigned /*flags*/) {
  return standin::allocate(memory, bytes, true);
}

cudaError_t cudaMallocHost(void** memory, size_t bytes) {
  return standin::allocate(memory, bytes, true);
}

// Its addresses are not used again, so that a later access is a fault.
cudaError_t cudaFree(void* memory) {
  auto& all = standin::allocations();
  const auto found =
      mc::findIf(all, [&](const standin::Allocation& each) { return each.array.start == memory; });
  if (found == all.end()) return memory == nullptr ? cudaSuccess : standin::refuse();
  mprotect(found->pages.start, found->pages.bytes, PROT_NONE);
  madvise(found->pages.start, found->pages.bytes, MADV_DONTNEED);
  all.erase(found);
  return cudaSuccess;
}

cudaError_t cudaMemset(void* memory, int byte, size_t bytes) {
  if (!standin::isAllocated(memory, bytes)) return standin::refuse();
  const standin::OnDevice open;
  memset(memory, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  const bool toDevice = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool fromDevice = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  if (bytes == 0) return cudaSuccess;
  if ((toDevice && !standin::isAllocated(to, bytes)) ||
      (fromDevice && !standin::isAllocated(from, bytes))) {
    return standin::refuse();
  }
  const standin::OnDevice open;
  memmove(to, from, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t /*stream*/) {
  return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** /*arguments*/,
                             size_t sharedBytes, cudaStream_t /*stream*/) {
  const unsigned threads = block.x * block.y * block.z;
  if (threads == 0 || threads > 1024 || grid.x == 0 || sharedBytes > standin::kMostSharedBytes)
    return standin::refuse();
  gridDim = grid;
  blockDim = block;
  std::vector<standin::Memory> arrays;
  for (const standin::Allocation& each : standin::allocations()) arrays.push_back(each.array);
  const standin::OnDevice open;
  standin::runGrid(*static_cast<const standin::Thread*>(kernel), arrays, sharedBytes);
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return standin::lastError; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = standin::lastError;
  standin::lastError = cudaSuccess;
  return error;
}

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaSuccess) return "no error";
  return error == cudaErrorMemoryAllocation ? "out of memory" : "invalid argument";
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  static const cudaDeviceProp ours = {
      "the CPU", 7, 0, 8, 1024, warpSize, size_t{4} << 30, standin::kMostSharedBytes};
  *properties = ours;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new CUevent_st();
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/) {
  static const mc::Stopwatch sinceFirst;
  if (event == nullptr) return standin::refuse();
  event->seconds = sinceFirst.seconds();
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  if (start == nullptr || stop == nullptr) return standin::refuse();
  *milliseconds = static_cast<float>(1e3 * (stop->seconds - start->seconds));
  return cudaSuccess;
}
