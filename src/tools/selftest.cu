// Multiplies two arrays on the GPU and on the CPU. If they agree, then the choice of device, the
// copy in, a launch and the copy out all work.
#include <cmath>
#include <vector>

#include "../../helper_cuda.h"
#include "../timing/gpu/grid.cuh"
#include "../util/options.h"
#include "../util/text.h"

namespace mc {
namespace {

constexpr unsigned kSize = 1 << 16;
constexpr unsigned kThreads = 128;

__global__ void multiply(const float* a, const float* b, float* product) {
  const uint64_t at = threadInGrid();
  product[at] = a[at] * b[at];
}

}  // namespace

int run(int argc, char** argv) {
  int device = 0;
  parseOptions(argc, argv, "Checks that a GPU works.", {deviceOption(device)});
  useDevice(device);
  std::vector<float> a(kSize);
  std::vector<float> b(kSize);
  for (unsigned at = 0; at < kSize; ++at) {
    a[at] = std::sqrt(static_cast<float>(at + 1));
    b[at] = 1 / static_cast<float>(at + 3);
  }

  DeviceArray<float> deviceA(kSize);
  DeviceArray<float> deviceB(kSize);
  DeviceArray<float> deviceProduct(kSize);
  deviceA.upload(a.data());
  deviceB.upload(b.data());
  deviceProduct.fillBytes(0xFF);  // NaN, which equals nothing
  multiply<<<kSize / kThreads, kThreads>>>(deviceA.data(), deviceB.data(), deviceProduct.data());
  CUDA_CHECK_LAUNCH();
  std::vector<float> product(kSize);
  deviceProduct.download(product.data());

  for (unsigned at = 0; at < kSize; ++at) {
    if (product[at] != a[at] * b[at]) {
      fail("product %u is %.9g on the GPU and %.9g on the CPU", at, product[at], a[at] * b[at]);
    }
  }
  printLine(format("%u products on GPU %d equal the CPU's", kSize, device));
  return 0;
}

}  // namespace mc
