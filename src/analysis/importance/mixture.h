// A mixture of normals, in the space where each random input is an independent standard normal: how
// points are drawn from it, and what each then weighs. Both processors run these functions.
//
// They take `Width` points at once, as a row of that many floats for each dimension. A GPU's thread
// takes one point. A CPU takes a block, and the loops along its rows become vector code.
#pragma once

#include <cstddef>
#include <vector>

#include "../../scenario/accidents.h"
#include "../../scenario/maths.h"
#include "../../stats/hit_count.h"
#include "../../util/generators.h"

namespace mc {
namespace importance {

using std::ptrdiff_t;

constexpr int kBlockWidth = 64;

// Which random numbers. An estimate's trials take one stream of their seed, and a search the rest.
struct Stream {
  uint64_t seed;
  uint32_t number;
};

constexpr uint32_t kStreamOfTrials = 0;

// An sfc32 for each point, started by Philox from the point's own number.
template <int Width>
class Generators {
 public:
  PORTABLE Generators(Stream stream, uint64_t firstPoint) {
    constexpr uint32_t kNotPlain = 0x1357;  // the RNG's own blocks have 0 here
    for (int lane = 0; lane < Width; ++lane) {
      const uint64_t point = firstPoint + lane;
      const PhiloxBlock block =
          philox({static_cast<uint32_t>(point), static_cast<uint32_t>(point >> 32), stream.number,
                  kNotPlain},
                 stream.seed);
      lanes_.set(lane, {block.x, block.y, block.z});
    }
  }

  PORTABLE void words(uint32_t* row) { lanes_.next(++counter_, row); }

  // The multiples of 2^-24 from 0 up to, but not including, 1.
  PORTABLE void uniforms(float* __restrict__ row) {
    uint32_t bits[Width];
    words(bits);
    for (int lane = 0; lane < Width; ++lane) {
      row[lane] = static_cast<float>(static_cast<int>(bits[lane] >> 8)) / 16777216;
    }
  }

  PORTABLE void normals(float* __restrict__ row) {
    uint32_t bits[Width];
    words(bits);
    normalsFrom(bits, row);
  }

  // By the inverse CDF. One bit is the sign, and the rest are the share of the tail.
  PORTABLE static void normalsFrom(const uint32_t* __restrict__ bits, float* __restrict__ row) {
    for (int lane = 0; lane < Width; ++lane) {
      const float tail = static_cast<float>(static_cast<int>(bits[lane] >> 1 | 1)) / 4294967296.0F;
      row[lane] = floatFromBits(bitsOfFloat(normalQuantile(tail, 1 - tail)) ^ bits[lane] << 31);
    }
  }

 private:
  Sfc32Lanes<Width> lanes_;
  uint32_t counter_ = 0;
};

// A stretch of an axis, from its edge up to the next. Within it the density has the normal's shape.
struct Step {
  float edge;
  float share;  // of the draws; they need not add up to 1
};

constexpr int kMostSteps = 4;
constexpr float kOutermostEdge = 11;  // the share beyond is one that normalQuantile can still take

// From the smaller shares, since the others may both round to 1.
PORTABLE float shareBetween(Shares low, Shares high) {
  return low.below < 0.5F ? high.below - low.below : low.above - high.above;
}

// A normal with a mean and a deviation along each axis, or the standard one with steps along each.
struct Component {
  double share;
  std::vector<float> means;
  std::vector<float> deviations;
  std::vector<std::vector<Step>> steps;
};

using Mixture = std::vector<Component>;

// A mixture as the kernels read it: for each component, a heading and then an entry for each
// dimension. All steps follow, and last the number of components.
struct MixtureTable {
  enum Heading { kSharesBefore, kLogHeight, kPlaceOfSteps, kHeadingSize };
  enum Entry { kMean, kDeviation, kInverseDeviation, kEntrySize };
  enum OfStep {
    kDrawsBefore,
    kLow,
    kHigh,
    kShareBelow,
    kShareAbove,
    kShareWithin,
    kLogRatio,
    kStepSize
  };

  const float* floats;
  int components;
  int dimensions;

  static PORTABLE_CONSTEXPR int floatsPerComponent(int dimensions) {
    return kHeadingSize + kEntrySize * dimensions;
  }
  PORTABLE float at(int component, Heading what) const {
    return floats[component * floatsPerComponent(dimensions) + what];
  }
  PORTABLE float at(int component, int dimension, Entry what) const {
    return floats[component * floatsPerComponent(dimensions) + floatsPerComponent(dimension) +
                  what];
  }

  PORTABLE bool hasSteps(int component) const { return at(component, kPlaceOfSteps) > 0; }
  PORTABLE const float* stepOf(int component, int dimension, int step) const {
    return floats + static_cast<int>(at(component, kPlaceOfSteps)) +
           ptrdiff_t{dimension * kMostSteps + step} * kStepSize;
  }
};

// The floats of a MixtureTable. The shares need not add up to 1.
std::vector<float> tabulate(const Mixture& mixture);

inline MixtureTable tableIn(const std::vector<float>& floats, int dimensions) {
  return {floats.data(), static_cast<int>(floats.back()), dimensions};
}

// The word's top bits choose the step, and the word mixed gives the place within it.
PORTABLE float drawFromSteps(MixtureTable mixture, int component, int dimension, uint32_t word) {
  const float choice = static_cast<float>(static_cast<int>(word >> 8)) / 16777216;
  int chosen = 0;
  for (int at = 1; at < kMostSteps; ++at)
    chosen +=
        choice >= mixture.stepOf(component, dimension, at)[MixtureTable::kDrawsBefore] ? 1 : 0;
  const float* step = mixture.stepOf(component, dimension, chosen);
  const uint32_t parts = mixBits(word) >> 1 | 1;
  const float part = step[MixtureTable::kShareWithin] / 2147483648.0F;
  const float score = normalQuantile(
      fma(static_cast<float>(parts), part, step[MixtureTable::kShareBelow]),
      fma(static_cast<float>(0x80000000 - parts), part, step[MixtureTable::kShareAbove]));
  return min(max(score, step[MixtureTable::kLow]), step[MixtureTable::kHigh]);
}

template <int Width>
PORTABLE void drawFrom(MixtureTable mixture, Generators<Width>& random,
                       float* __restrict__ points) {
  float choices[Width];
  int chosen[Width] = {};
  random.uniforms(choices);
  for (int component = 1; component < mixture.components; ++component) {
    const float before = mixture.at(component, MixtureTable::kSharesBefore);
    for (int lane = 0; lane < Width; ++lane) chosen[lane] += choices[lane] >= before ? 1 : 0;
  }
  bool isAnyStepped = false;
  for (const int component : chosen) isAnyStepped |= mixture.hasSteps(component);
  for (int dimension = 0; dimension < mixture.dimensions; ++dimension) {
    float* row = points + ptrdiff_t{dimension} * Width;
    uint32_t words[Width];
    random.words(words);
    random.normalsFrom(words, row);
    for (int lane = 0; lane < Width; ++lane) {
      row[lane] = fma(row[lane], mixture.at(chosen[lane], dimension, MixtureTable::kDeviation),
                      mixture.at(chosen[lane], dimension, MixtureTable::kMean));
    }
    for (int lane = 0; isAnyStepped && lane < Width; ++lane) {
      if (mixture.hasSteps(chosen[lane]))
        row[lane] = drawFromSteps(mixture, chosen[lane], dimension, words[lane]);
    }
  }
}

// The logarithm of a component's density times its share, less the constant that all normals have.
template <int Width>
PORTABLE void logDensitiesOf(MixtureTable mixture, int component, const float* __restrict__ points,
                             float* __restrict__ logDensities) {
  float squares[Width] = {};
  for (int dimension = 0; dimension < mixture.dimensions; ++dimension) {
    const float mean = mixture.at(component, dimension, MixtureTable::kMean);
    const float inverse = mixture.at(component, dimension, MixtureTable::kInverseDeviation);
    for (int lane = 0; lane < Width; ++lane) {
      const float score = (points[dimension * Width + lane] - mean) * inverse;
      squares[lane] = fma(score, score, squares[lane]);
    }
  }
  const float height = mixture.at(component, MixtureTable::kLogHeight);
  for (int lane = 0; lane < Width; ++lane) logDensities[lane] = fma(squares[lane], -0.5F, height);
  for (int dimension = 0; mixture.hasSteps(component) && dimension < mixture.dimensions;
       ++dimension) {
    for (int at = 0; at < kMostSteps; ++at) {
      const float* step = mixture.stepOf(component, dimension, at);
      const float low = step[MixtureTable::kLow];
      const float high = step[MixtureTable::kHigh];
      const float logRatio = step[MixtureTable::kLogRatio];
      for (int lane = 0; lane < Width; ++lane) {
        const float score = points[dimension * Width + lane];
        logDensities[lane] += score >= low && score <= high ? logRatio : 0;
      }
    }
  }
}

template <int Width>
PORTABLE void squaredLengthsOf(const float* __restrict__ points, int dimensions,
                               float* __restrict__ squares) {
  for (int lane = 0; lane < Width; ++lane) squares[lane] = 0;
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    const float* row = points + ptrdiff_t{dimension} * Width;
    for (int lane = 0; lane < Width; ++lane)
      squares[lane] = fma(row[lane], row[lane], squares[lane]);
  }
}

// Never under 6e-34 nor over 2e33, so that a sum of these, and one over it, are ordinary floats.
PORTABLE float boundedExp(float x) { return exp(x < -76.5F ? -76.5F : x > 76.5F ? 76.5F : x); }

// A point's weight is the likelihood ratio: its density under the inputs' own distribution, over
// its density under the mixture.
template <int Width>
PORTABLE void weigh(MixtureTable mixture, const float* __restrict__ points,
                    float* __restrict__ weights) {
  float squares[Width];
  float ratios[Width] = {};
  squaredLengthsOf<Width>(points, mixture.dimensions, squares);
  for (int component = 0; component < mixture.components; ++component) {
    float logDensities[Width];
    logDensitiesOf<Width>(mixture, component, points, logDensities);
    for (int lane = 0; lane < Width; ++lane) {
      ratios[lane] += boundedExp(fma(squares[lane], 0.5F, logDensities[lane]));
    }
  }
  for (int lane = 0; lane < Width; ++lane) weights[lane] = 1 / ratios[lane];
}

// Rounds a weight, at random, to one of the two powers of two beside it, so that its mean is kept,
// and gives that power's exponent as a float stores it. Sums of weights so become counts of hits,
// which add up alike in any order. It costs about 8% more trials.
PORTABLE uint32_t weightClassOf(float weight, uint32_t randomWord) {
  const uint32_t exponent = (bitsOfFloat(weight) + (randomWord >> 9)) >> 23;
  return exponent < kWeightClasses ? exponent : kWeightClasses - 1;
}

// A count has a histogram of weights for each Kind in turn.
constexpr uint32_t kWeightCounters = kKinds * kWeightClasses;

struct Weighed {
  uint32_t marks;
  uint32_t weightClass;

  PORTABLE uint32_t counterOf(int kind) const { return kind * kWeightClasses + weightClass; }
  void addTo(uint64_t* counters) const {
    for (int kind = 0; kind < kKinds; ++kind) counters[counterOf(kind)] += countOf(kind, marks);
  }
};

}  // namespace importance
}  // namespace mc
