// Asks the driver itself which GPUs are visible, since a toolkit cannot be chosen before that is
// known and an old nvidia-smi does not tell the compute capability.
//
// Prints a line for each: number, capability, the driver's CUDA version, PCI address, MiB, name.
// With none, it prints the reason on stderr and exits with 1.
#include <dlfcn.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace {

// From cuda.h, which is not needed for anything else.
constexpr int kNoDevice = 100;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

[[noreturn]] void stop(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  std::exit(1);
}

template <typename... Arguments>
void call(void* driver, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  if (function == nullptr) stop("the NVIDIA driver is too old");
  const int status = function(arguments...);
  if (status == 0) return;
  if (status == kNoDevice) stop("the NVIDIA driver shows no GPU to this process");
  std::fprintf(stderr, "the NVIDIA driver answers %s with error %d\n", name, status);
  std::exit(1);
}

}  // namespace

int main() {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) stop("there is no NVIDIA driver");
  int version = 0;
  int count = 0;
  call(driver, "cuInit", 0U);
  call(driver, "cuDriverGetVersion", &version);
  call(driver, "cuDeviceGetCount", &count);
  if (count == 0) stop("the NVIDIA driver shows no GPU to this process");

  for (int number = 0; number < count; ++number) {
    int device = 0;
    int major = 0;
    int minor = 0;
    std::size_t bytes = 0;
    char address[32] = "";
    char name[256] = "";
    call(driver, "cuDeviceGet", &device, number);
    call(driver, "cuDeviceGetAttribute", &major, kCapabilityMajor, device);
    call(driver, "cuDeviceGetAttribute", &minor, kCapabilityMinor, device);
    call(driver, "cuDeviceTotalMem_v2", &bytes, device);
    call(driver, "cuDeviceGetPCIBusId", address, static_cast<int>(sizeof address), device);
    call(driver, "cuDeviceGetName", name, static_cast<int>(sizeof name), device);
    std::printf("%d %d.%d %d.%d %s %zu %s\n", number, major, minor, version / 1000,
                version % 1000 / 10, address, bytes >> 20, name);
  }
  return 0;
}
