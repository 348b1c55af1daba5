// Asks the driver itself which GPUs are visible, since a toolkit cannot be chosen before that is
// known and an old nvidia-smi does not tell the compute capability.
//
// Prints a line for each: number, capability, the driver's CUDA version, PCI address, MiB, name.
// Otherwise it prints the reason on stderr, and exits with 1 if there is no GPU or with 2 if the
// driver is at fault.
//
// With any argument it lists nothing, and only keeps the driver awake until its stdin ends.
#include <dlfcn.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace {

// From cuda.h, which is not needed for anything else.
constexpr int kStubLibrary = 34;
constexpr int kNoDevice = 100;
constexpr int kSystemNotReady = 802;
constexpr int kDriverMismatch = 803;
constexpr int kNoForwardCompatibility = 804;
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

enum class Ending { NoGpu = 1, BrokenDriver = 2 };

[[noreturn]] void stop(Ending ending, const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  std::exit(static_cast<int>(ending));
}

const char* causeOf(int status) {
  switch (status) {
    case kSystemNotReady:
      return "the system is not ready, as when its nvidia-fabricmanager is not running";
    case kDriverMismatch:
    case kNoForwardCompatibility:
      return "libcuda.so.1 does not match the kernel's driver. Take any cuda/compat folder out of "
             "LD_LIBRARY_PATH; after a driver's update, the machine needs a restart";
    default:
      return "nvidia-smi may say more";
  }
}

template <typename... Arguments>
void call(void* driver, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
  if (function == nullptr) stop(Ending::BrokenDriver, "the NVIDIA driver is too old");
  const int status = function(arguments...);
  if (status == 0) return;
  if (status == kNoDevice) stop(Ending::NoGpu, "the NVIDIA driver shows no GPU to this process");
  if (status == kStubLibrary) {
    stop(Ending::NoGpu, "libcuda.so.1 is a toolkit's stub: take its folder out of LD_LIBRARY_PATH");
  }
  std::fprintf(stderr, "the NVIDIA driver answers %s with error %d: ", name, status);
  stop(Ending::BrokenDriver, causeOf(status));
}

}  // namespace

int main(int argc, char** /*argv*/) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) stop(Ending::NoGpu, "there is no NVIDIA driver");
  int version = 0;
  int count = 0;
  call(driver, "cuInit", 0U);
  if (argc > 1) return std::getchar() == EOF ? 0 : 1;
  call(driver, "cuDriverGetVersion", &version);
  call(driver, "cuDeviceGetCount", &count);
  if (count == 0) stop(Ending::NoGpu, "the NVIDIA driver shows no GPU to this process");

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
