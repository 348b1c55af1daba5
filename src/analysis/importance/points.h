// What the search works with: points in standard normal space, and the scenario's verdict on them.
//
// A seed must give one mixture on every machine. So the search uses only the portable maths, takes
// its random numbers by a point's own number, and adds up nothing across threads.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "../../util/parallel.h"
#include "../worker/serve.h"
#include "mixture.h"

namespace mc {
namespace importance {

// The scenario as importance sampling sees it on a CPU: a block of points at a time, behind
// pointers, so that all the rest is compiled once for all scenarios.

using Point = std::vector<float>;

// One number for each point of a block.
using Lanes = std::array<float, kBlockWidth>;
using Flags = std::array<uint32_t, kBlockWidth>;

struct Outcomes {
  Lanes values;
  Flags marks;
  Flags hits;  // for the search these take in the trials in doubt, which must be weighed as well
};

struct Model {
  int dimensions;  // at least 1, though no input may be random
  int inputs;
  void (*makeInputs)(const float* points, float* inputs);
  void (*evaluate)(const float* inputs, Outcomes& outcomes);
};

Model scenarioModel();

// Each input's own normal score at a point, by position: its coordinate, unless it is correlated.
Point scoresAt(const Point& point);

// In blocks, each laid out as mixture.h says. The last block is filled up with zeros.
class Points {
 public:
  Points(int dimensions, size_t count)
      : dimensions_(dimensions), count_(count), floats_(blocks() * dimensions * kBlockWidth) {}
  explicit Points(const Point& one) : Points(static_cast<int>(one.size()), 1) {
    for (int dimension = 0; dimension < dimensions_; ++dimension) at(0, dimension) = one[dimension];
  }

  int dimensions() const { return dimensions_; }
  size_t size() const { return count_; }
  size_t blocks() const { return divideRoundingUp(count_, kBlockWidth); }

  float* block(size_t number) { return &floats_[number * dimensions_ * kBlockWidth]; }
  const float* block(size_t number) const { return &floats_[number * dimensions_ * kBlockWidth]; }

  float& at(size_t point, int dimension) { return floats_[placeOf(point, dimension)]; }
  const float& at(size_t point, int dimension) const { return floats_[placeOf(point, dimension)]; }

  Point operator[](size_t point) const {
    Point copy(dimensions_);
    for (int dimension = 0; dimension < dimensions_; ++dimension)
      copy[dimension] = at(point, dimension);
    return copy;
  }

  void append(const Points& from, size_t itsPoint) {
    ++count_;
    floats_.resize(blocks() * dimensions_ * kBlockWidth);
    for (int dimension = 0; dimension < dimensions_; ++dimension)
      at(count_ - 1, dimension) = from.at(itsPoint, dimension);
  }

  void append(const Points& more) {
    for (size_t point = 0; point < more.size(); ++point) append(more, point);
  }

  Points select(const std::vector<size_t>& points) const {
    Points selected(dimensions_, 0);
    for (const size_t point : points) selected.append(*this, point);
    return selected;
  }

 private:
  size_t placeOf(size_t point, int dimension) const {
    return (point / kBlockWidth * dimensions_ + dimension) * kBlockWidth + point % kBlockWidth;
  }

  int dimensions_;
  size_t count_;
  std::vector<float> floats_;
};

// What every step of a search needs: the scenario, the threads, and fresh random numbers.
class Context {
 public:
  Context(Model model, Cpu cpu, uint64_t seed) : model_(model), cpu_(cpu), seed_(seed) {}

  int dimensions() const { return model_.dimensions; }
  uint64_t trials() const { return trials_; }

  Points inputsAt(const float* block) const {
    Points inputs(model_.inputs, kBlockWidth);
    model_.makeInputs(block, inputs.block(0));
    return inputs;
  }

  Outcomes outcomesOf(const Points& inputs) {
    Outcomes outcomes;
    model_.evaluate(inputs.block(0), outcomes);
    for (int lane = 0; lane < kBlockWidth; ++lane)
      outcomes.hits[lane] = outcomes.marks[lane] != 0 ? 1 : 0;
    trials_ += kBlockWidth;
    return outcomes;
  }

  Outcomes outcomesAt(const float* block) { return outcomesOf(inputsAt(block)); }

  // Not for use within forEach, where the order of the calls is not fixed.
  Stream newStream() { return {seed_, ++streams_}; }

  void forEach(size_t count, const std::function<void(size_t)>& work) const;

  // A number for each of the points, from those of each block.
  std::vector<float> ofEachPoint(const Points& points,
                                 const std::function<Lanes(size_t block)>& ofBlock) const;

 private:
  Model model_;
  Cpu cpu_;
  uint64_t seed_;
  uint32_t streams_ = kStreamOfTrials;
  std::atomic<uint64_t> trials_{0};
};

// The functions of mixture.h for a block, each with the widest instructions that this CPU has.
class BlockRandom {
 public:
  BlockRandom(Stream stream, size_t block) : generators_(stream, block * kBlockWidth) {}

  Flags words() {
    Flags row;
    generators_.words(row.data());
    return row;
  }

  Lanes uniforms() {
    Lanes row;
    generators_.uniforms(row.data());
    return row;
  }

  void normals(float* rows, int count, float deviation = 1);
  void drawFrom(MixtureTable mixture, float* block);

 private:
  Generators<kBlockWidth> generators_;
};

Lanes weightsOf(MixtureTable mixture, const float* block);
Lanes logDensitiesOf(MixtureTable mixture, int component, const float* block);
Lanes squaredLengthsOf(const float* block, int dimensions);
std::vector<float> exponentialsOf(std::vector<float> powers);

// The weight of each of the points under a mixture.
std::vector<float> weightsOf(const Mixture& mixture, const Points& points, const Context& context);

double meanOf(const std::vector<float>& values);

// How many equal weights would say as much: (sum w)^2 / sum w^2.
double effectiveSize(const std::vector<float>& weights);

// Systematic resampling: `count` indices, each about as often as its weight says. Copies of one
// point go to different blocks, so that every block is a fair sample. `count` is whole blocks.
std::vector<size_t> resample(const std::vector<float>& weights, size_t count, Stream stream);

// ---- Counts hits by weight on the CPU, a block of trials at a time ------------------------------

class BlockCounter final : public Processor {
 public:
  BlockCounter(Model model, Cpu cpu, uint64_t seed) : context_(model, cpu, seed), seed_(seed) {}

  PartialSums run(const Task& task) override;

 private:
  Context context_;
  uint64_t seed_;
};

}  // namespace importance
}  // namespace mc
