#include "sensitivity.h"

#include <algorithm>
#include <cmath>

namespace mc {
namespace outcomes {
namespace {

constexpr uint64_t kPairsAlwaysAffordable = 1 << 16;
constexpr uint64_t kMostPairs = 1 << 30;  // four decimals of a share are enough

PairReducer reducerFor(const InputLayout& layout, Quantity quantity, double mean) {
  PairReducer reducer = {
      {}, static_cast<int>(layout.factors.size()), quantity == Quantity::Hit ? 1U : 0U, mean};
  for (int factor = 0; factor < reducer.factors; ++factor) {
    const Range inputs = layout.factors[factor].inputs;
    std::fill(reducer.factorOf + inputs.begin, reducer.factorOf + inputs.end, factor);
  }
  return reducer;
}

// The reducer's sums, and after them the number of pairs. Times that number, this is the variance.
double spreadOf(const Sums& sums) { return (sums[1] - sums[0] * sums[0] / (2 * sums.back())) / 2; }

}  // namespace

const char* nameOf(Quantity quantity) { return quantity == Quantity::Hit ? "hit" : "value"; }

uint64_t pairsFor(Sampling sampling, const InputLayout& layout) {
  const uint64_t sameWork = sampling.trials / (layout.factors.size() + 2);
  const uint64_t pairs = std::max(sameWork, std::min(sampling.trials, kPairsAlwaysAffordable));
  return roundToReplicates(std::min(pairs, kMostPairs));
}

std::vector<FactorIndices> findIndices(const Reduce& reduce, const InputLayout& layout,
                                       uint64_t pairs, Quantity quantity, double mean) {
  const PairReducer reducer = reducerFor(layout, quantity, mean);
  const uint64_t pairsEach = pairs / kReplicates;
  std::vector<Sums> parts;
  for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
    parts.push_back(reduce(taskOf(reducer, batchOf(replicate, {0, pairsEach}))).sums);
    parts.back().push_back(static_cast<double>(pairsEach));
  }

  // Rounding leaves a trace of the square of the distance from the centre even where nothing
  // varies.
  const double varying =
      jackknife(parts, [](const Sums& sums) { return spreadOf(sums) / sums[1]; }).value;
  if (!(varying > 1e-9)) return {};

  std::vector<FactorIndices> indices;
  for (int factor = 0; factor < reducer.factors; ++factor) {
    const int own = PairReducer::firstSumOf(factor);
    const Estimate first =
        jackknife(parts, [own](const Sums& sums) { return sums[own] / spreadOf(sums); });
    const Estimate total =
        jackknife(parts, [own](const Sums& sums) { return sums[own + 1] / 2 / spreadOf(sums); });
    if (!std::isfinite(total.value)) return {};
    indices.push_back({layout.factors[factor].name, first, total});
  }
  return indices;
}

}  // namespace outcomes
}  // namespace mc
