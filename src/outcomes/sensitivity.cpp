#include "sensitivity.h"

#include <algorithm>
#include <cmath>

#include "../study/failure.h"

namespace mc {
namespace outcomes {
namespace {

constexpr uint64_t kPairsAlwaysAffordable = 1 << 16;
constexpr uint64_t kMostPairs = 1 << 30;  // four decimals of a share are enough

PairPass passFor(const Model& model, Measure measure, double mean) {
  PairPass pass = {{}, static_cast<int>(model.factors.size()), measure == Measure::Hit, mean};
  for (int factor = 0; factor < pass.factors; ++factor) {
    const Range inputs = model.factors[factor].inputs;
    std::fill(pass.factorOf + inputs.begin, pass.factorOf + inputs.end, factor);
  }
  return pass;
}

// The pass's sums, and after them the number of pairs. Times that number, this is the variance.
double spreadOf(const Sums& sums) { return (sums[1] - sums[0] * sums[0] / (2 * sums.back())) / 2; }

}  // namespace

const char* nameOf(Measure measure) {
  switch (measure) {
    case Measure::Value:
      return "value";
    case Measure::Hit:
      return "hit";
  }
  fail("unknown measure");
}

uint64_t pairsFor(Sampling sampling, const Model& model) {
  const uint64_t sameWork = sampling.trials / (model.factors.size() + 2);
  const uint64_t pairs = std::max(sameWork, std::min(sampling.trials, kPairsAlwaysAffordable));
  return roundSobolTrials(std::min(pairs, kMostPairs));
}

std::vector<FactorIndices> findIndices(Runner& runner, const Model& model, uint64_t pairs,
                                       Measure measure, double mean) {
  const PairPass pass = passFor(model, measure, mean);
  const uint64_t pairsEach = pairs / kReplicates;
  std::vector<Sums> parts;
  for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
    parts.push_back(runner.run(pass, replicate, {0, pairsEach}).sums);
    parts.back().push_back(static_cast<double>(pairsEach));
  }

  // Rounding leaves a trace of the square of the distance from the centre even where nothing
  // varies.
  const double varying =
      jackknife(parts, [](const Sums& sums) { return spreadOf(sums) / sums[1]; }).value;
  if (!(varying > 1e-9)) return {};

  std::vector<FactorIndices> indices;
  for (int factor = 0; factor < pass.factors; ++factor) {
    const int own = PairPass::firstSumOf(factor);
    const Figure first =
        jackknife(parts, [own](const Sums& sums) { return sums[own] / spreadOf(sums); });
    const Figure total =
        jackknife(parts, [own](const Sums& sums) { return sums[own + 1] / 2 / spreadOf(sums); });
    if (!std::isfinite(total.value)) return {};
    indices.push_back({model.factors[factor].name, first, total});
  }
  return indices;
}

}  // namespace outcomes
}  // namespace mc
