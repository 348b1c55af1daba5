// The GPU's maths, distributions and stream against the host's, bit for bit.
#include "../unit/framework.h"

#include <vector>

#include "../../helper_cuda.h"
#include "../../src/gpu/grid.cuh"
#include "../../src/trial/trial.h"

namespace mc {
namespace {

constexpr unsigned kSamples = 1 << 20;
constexpr int kFunctions = 25;

struct Answers {
  float of[kFunctions];
};

// What the host works out for a distribution, and the kernel takes as an argument.
struct Prepared {
  law::Constants constants;
  law::Window window;
};

struct Examples {
  Prepared normal, lognormal, gumbel, triangular, exponential, weibull, farNormal, shortWeibull;
};

Prepared prepare(Distribution d) { return {law::constantsOf(d), law::windowOf(d)}; }

template <Shape OfInput>
PORTABLE float drawFrom(const Prepared& prepared, Place at) {
  return law::draw<OfInput>(at, prepared.constants, prepared.window);
}

// Half of the arguments are everyday sizes; the rest are any bits at all, infinities and NaN too.
// Half of the draws are in the outer cells, at any depth within them.
PORTABLE Answers answersFor(uint64_t sample, const Examples& examples) {
  const Words words = Sampler(~sample, sample << 20).next(0);
  const Cells cells = cellsOf(words);
  const float centred = fma(cells.midpoint[1], 4, -5);
  const float x = sample % 2 == 0 ? 400 * centred : floatFromBits(words.at[3]);
  const float y = sample % 4 < 2 ? fma(cells.midpoint[0], 40, -50) : floatFromBits(words.at[2]);
  const float unit = sample % 2 == 0 ? centred : x;

  const uint32_t cell = words.at[0] >> (sample % 2 == 0 ? 11 : 21 + sample / 4 % 11) >> sample % 2;
  const uint32_t further = furtherBitsOf(tailWordOf(words.at[1], sample), 1) >> sample / 64 % 32;
  const Place at = sample % 4 < 2 ? placeOf(midpointOf(cell), further)
                                  : placeOf(midpointOf((1U << kFieldBits) - 1 - cell), ~further);
  return {{sinDeg(x),
           cosDeg(x),
           tanDeg(x),
           sin(x),
           cos(x),
           tan(x),
           exp(x),
           log(x),
           sqrt(x),
           more::pow(x, y),
           more::pow(x, std::floor(y)),
           std::floor(x),
           more::atan(x),
           more::atan2(y, x),
           more::asin(unit),
           more::acos(unit),
           drawFrom<Shape::Normal>(examples.normal, at),
           drawFrom<Shape::Lognormal>(examples.lognormal, at),
           drawFrom<Shape::Gumbel>(examples.gumbel, at),
           drawFrom<Shape::Triangular>(examples.triangular, at),
           drawFrom<Shape::Exponential>(examples.exponential, at),
           drawFrom<Shape::Weibull>(examples.weibull, at),
           drawFrom<Shape::Normal>(examples.farNormal, at),
           drawFrom<Shape::Weibull>(examples.shortWeibull, at),
           outcomeOf(valuesOf(words)).value()}};
}

__global__ void answerAll(Examples examples, Answers* answers) {
  answers[threadInGrid()] = answersFor(threadInGrid(), examples);
}

}  // namespace

TEST_CASE("the GPU gives the host's bits") {
  const Examples examples = {prepare(law::normal(3, 0.7)),
                             prepare(law::lognormal(300, 90)),
                             prepare(law::gumbel(1500, 350)),
                             prepare(law::triangular(-1, 0.3, 7)),
                             prepare(law::exponential(1.7)),
                             prepare(law::weibull(0.7, 11)),
                             prepare(law::truncated(law::normal(0, 1), 6, 1e30)),
                             prepare(law::truncated(law::weibull(2, 3), 1, 2))};
  const DeviceArray<Answers> onDevice(kSamples);
  answerAll<<<kSamples / 256, 256>>>(examples, onDevice.data());
  CUDA_CHECK_LAUNCH();
  std::vector<Answers> fromGpu(kSamples);
  onDevice.download(fromGpu.data());

  int differences[kFunctions] = {};
  for (unsigned sample = 0; sample < kSamples; ++sample) {
    const Answers fromHost = answersFor(sample, examples);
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
