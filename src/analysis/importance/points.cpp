#include "points.h"

#include <algorithm>
#include <numeric>

#include "findings.h"

namespace mc {
namespace importance {

void Context::forEach(size_t count, const std::function<void(size_t)>& work) const {
#pragma omp parallel for num_threads(cpu_.threads) schedule(dynamic)
  for (size_t at = 0; at < count; ++at) work(at);
}

std::vector<float> Context::ofEachPoint(const Points& points,
                                        const std::function<Lanes(size_t block)>& ofBlock) const {
  std::vector<float> numbers(points.blocks() * kBlockWidth);
  forEach(points.blocks(), [&](size_t block) {
    std::copy_n(ofBlock(block).begin(), kBlockWidth, &numbers[block * kBlockWidth]);
  });
  numbers.resize(points.size());
  return numbers;
}

void BlockRandom::normals(float* rows, int count, float deviation) {
  vectorised([&]() MC_INLINED {
    for (ptrdiff_t row = 0; row < count; ++row) generators_.normals(rows + row * kBlockWidth);
    for (int at = 0; at < count * kBlockWidth; ++at) rows[at] *= deviation;
  });
}

void BlockRandom::drawFrom(MixtureTable mixture, float* block) {
  vectorised([&]() MC_INLINED { importance::drawFrom(mixture, generators_, block); });
}

Lanes weightsOf(MixtureTable mixture, const float* block) {
  Lanes weights;
  vectorised([&]() MC_INLINED { weigh<kBlockWidth>(mixture, block, weights.data()); });
  return weights;
}

Lanes logDensitiesOf(MixtureTable mixture, int component, const float* block) {
  Lanes logs;
  vectorised(
      [&]() MC_INLINED { logDensitiesOf<kBlockWidth>(mixture, component, block, logs.data()); });
  return logs;
}

Lanes squaredLengthsOf(const float* block, int dimensions) {
  Lanes squares;
  vectorised([&]()
                 MC_INLINED { squaredLengthsOf<kBlockWidth>(block, dimensions, squares.data()); });
  return squares;
}

std::vector<float> exponentialsOf(std::vector<float> powers) {
  vectorised([&]() MC_INLINED {
    for (float& power : powers) power = boundedExp(power);
  });
  return powers;
}

std::vector<float> weightsOf(const Mixture& mixture, const Points& points, const Context& context) {
  const std::vector<float> floats = tabulate(mixture);
  return context.ofEachPoint(points, [&](size_t block) {
    return weightsOf(tableIn(floats, points.dimensions()), points.block(block));
  });
}

double meanOf(const std::vector<float>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double effectiveSize(const std::vector<float>& weights) {
  double sum = 0;
  double squares = 0;
  for (const double weight : weights) {
    sum += weight;
    squares += weight * weight;
  }
  return sum * sum / squares;
}

std::vector<size_t> resample(const std::vector<float>& weights, size_t count, Stream stream) {
  const double spacing =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(count);
  const double offset = BlockRandom(stream, 0).uniforms()[0];
  const size_t blocks = count / kBlockWidth;
  std::vector<size_t> chosen(count);
  size_t index = 0;
  double reached = weights[0];
  for (size_t tooth = 0; tooth < count; ++tooth) {
    const double place = (static_cast<double>(tooth) + offset) * spacing;
    while (reached <= place && index + 1 < weights.size()) reached += weights[++index];
    chosen[tooth % blocks * kBlockWidth + tooth / blocks] = index;
  }
  return chosen;
}

PartialSums BlockCounter::run(const Task& task) {
  const std::vector<float> floats = tableFloatsOf(task);
  const MixtureTable mixture = tableIn(floats, context_.dimensions());
  const Range trials = task.batch.trials;
  const Range blocks = {trials.begin / kBlockWidth, divideRoundingUp(trials.end, kBlockWidth)};
  const uint64_t parts = std::min<uint64_t>(divideRoundingUp(blocks.size(), 16), 1024);

  PartialSums result = {std::vector<uint64_t>(kWeightCounters), {}};
  context_.forEach(parts, [&](size_t part) {
    uint64_t counters[kWeightCounters] = {};
    Points points(mixture.dimensions, kBlockWidth);
    const Range own = shareOf(blocks, part, parts);
    for (uint64_t block = own.begin; block < own.end; ++block) {
      BlockRandom random({seed_, kStreamOfTrials}, block);
      random.drawFrom(mixture, points.block(0));
      const Flags marks = context_.outcomesAt(points.block(0)).marks;
      const Lanes weights = weightsOf(mixture, points.block(0));
      const Flags words = random.words();
      for (int lane = 0; lane < kBlockWidth; ++lane) {
        const uint64_t trial = block * kBlockWidth + lane;
        const bool counts = trial >= trials.begin && trial < trials.end;
        Weighed{counts ? marks[lane] : 0, weightClassOf(weights[lane], words[lane])}.addTo(
            counters);
      }
    }
#pragma omp critical
    for (uint32_t at = 0; at < kWeightCounters; ++at) result.counters[at] += counters[at];
  });
  return result;
}

}  // namespace importance
}  // namespace mc
