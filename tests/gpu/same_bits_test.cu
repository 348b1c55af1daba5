// The GPU's maths and stream against the host's, bit for bit.
#include "../unit/framework.h"

#include <vector>

#include "../../helper_cuda.h"
#include "../../src/gpu/grid.cuh"
#include "../../src/trial/trial.h"

namespace mc {
namespace {

constexpr unsigned kSamples = 1 << 20;
constexpr int kFunctions = 11;

struct Answers {
  float of[kFunctions];
};

// Half of the arguments are everyday sizes; the rest are any bits at all, infinities and NaN too.
PORTABLE Answers answersFor(uint64_t sample) {
  Sfc32 generator = startRun(~sample, sample << 20);
  const Words words = nextWords(generator, 0);
  const float centred = fma(cellMidpoint(words, 1), 4, -5);
  const float x = sample % 2 == 0 ? 400 * centred : floatFromBits(words.at[3]);
  return {{sinDeg(x), cosDeg(x), tanDeg(x), sin(x), cos(x), tan(x), exp(x), log(x), sqrt(x),
           normalQuantile(centred), outcomeOf(valuesOf(words)).value()}};
}

__global__ void answerAll(Answers* answers) {
  answers[threadInGrid()] = answersFor(threadInGrid());
}

}  // namespace

TEST_CASE("the GPU gives the host's bits") {
  const DeviceArray<Answers> onDevice(kSamples);
  answerAll<<<kSamples / 256, 256>>>(onDevice.data());
  CUDA_CHECK_LAUNCH();
  std::vector<Answers> fromGpu(kSamples);
  onDevice.download(fromGpu.data());

  int differences[kFunctions] = {};
  for (unsigned sample = 0; sample < kSamples; ++sample) {
    const Answers fromHost = answersFor(sample);
    for (int function = 0; function < kFunctions; ++function) {
      const float a = fromHost.of[function];
      const float b = fromGpu[sample].of[function];
      differences[function] += bitsOfFloat(a) != bitsOfFloat(b) && !(a != a && b != b);
    }
  }
  for (int function = 0; function < kFunctions; ++function) {
    CAPTURE(function);
    CHECK(differences[function] == 0);
  }
}

}  // namespace mc
