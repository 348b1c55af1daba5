#include "resolution.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "../util/text.h"
#include "draws.h"

namespace mc {
namespace {

// Walks in all, shared out among the inputs, and stops on each: a few milliseconds' work.
constexpr int kProbeWalks = 1536;
constexpr int kStopsPerWalk = 32;

double probabilityBetween(const Distribution& distribution, double low, double high) {
  return distributions::probabilityBetween(distributions::cdf(distribution, low),
                                           distributions::cdf(distribution, high));
}

// The share of an input's distribution that is in uncertainty, and how much of that a float causes.
struct Uncertainty {
  double share;
  double fromFloat;
};

// One step, in the middle of the distribution.
Uncertainty stepOf(const Distribution& distribution) {
  const float median = Draws(distribution)[Draws::kCount / 2];
  const double half = floatSpacingAt(median) / 2;
  const double ofFloat = probabilityBetween(distribution, median - half, median + half);
  return {std::max(ofFloat, kStratumProbability), ofFloat};
}

std::string causeOf(const ScenarioInput& input, Uncertainty uncertainty) {
  const Uncertainty step = stepOf(input.distribution);
  if (step.fromFloat > 2 * kStratumProbability && uncertainty.fromFloat > uncertainty.share / 2) {
    const float median = Draws(input.distribution)[Draws::kCount / 2];
    return format(
        "Near %.7g a float holds the input '%s' only in steps of %.2g. "
        "Measure it from a nearer origin, so that its values lie around 0.",
        median, input.name, floatSpacingAt(median));
  }
  return format(
      "The input '%s' is drawn in 2^%d equally likely steps. "
      "Narrow it to the part that matters, and multiply the answer by that part's share.",
      input.name, kStratumBits);
}

// A draw by its number. The numbers just outside stand for the two ends of a uniform range, which
// lie half a stratum beyond its draws.
struct Stop {
  std::int64_t number;
  float value;
  bool hit;
};

// Between two neighbouring draws. Half a spacing more is allowed on each side, since what the input
// is compared with was rounded too.
Uncertainty uncertaintyAtEdge(const Distribution& distribution, Stop low, Stop high) {
  const double half = std::max(floatSpacingAt(low.value), floatSpacingAt(high.value)) / 2;
  const distributions::Cdf first =
      distributions::cdf(distribution, std::min(low.value, high.value) - half);
  const distributions::Cdf last =
      distributions::cdf(distribution, std::max(low.value, high.value) + half);
  const double below = static_cast<double>(high.number) / static_cast<double>(Draws::kCount);
  const distributions::Cdf drawn = {below, 1 - below};
  return {std::max(distributions::probabilityBetween(first, drawn),
                   distributions::probabilityBetween(drawn, last)),
          probabilityBetween(distribution, low.value - half, low.value + half)};
}

class Probe {
 public:
  Probe(const std::vector<ScenarioInput>& inputs, const HitTest& isHit) : isHit_(isHit) {
    for (const ScenarioInput& input : inputs) {
      for (int element = 0; element < input.count; ++element) {
        if (input.isRandom()) random_.push_back(static_cast<int>(draws_.size()));
        draws_.emplace_back(input.distribution);
        values_.push_back(draws_.back()[0]);
      }
    }
  }

  // Over all the elements of an array.
  Uncertainty uncertaintyOf(const ScenarioInput& input) {
    const int walks =
        kLeanCount * static_cast<int>(divideRoundingUp(kProbeWalks / kLeanCount, random_.size()));
    Uncertainty sum = {0, 0};
    for (int position = input.firstPosition; position < input.firstPosition + input.count;
         ++position) {
      for (int walk = 0; walk < walks; ++walk) {
        const double weight = holdOthers(position, static_cast<Lean>(walk % kLeanCount)) / walks;
        const Uncertainty uncertainty = walkAlong(input.distribution, position);
        sum = {sum.share + weight * uncertainty.share,
               sum.fromFloat + weight * uncertainty.fromFloat};
      }
    }
    return sum;
  }

 private:
  // A rare event's edges lie where the other inputs are far out, so most walks lean towards there.
  enum class Lean { None, Low, High, EitherWay };
  static constexpr int kLeanCount = 4;

  std::int64_t randomBelow(std::int64_t limit) {
    const PhiloxBlock block = philox({blocksUsed_++, 0, 0, 0}, 0);
    return static_cast<std::int64_t>((uint64_t{block.x} << 32 | block.y) %
                                     static_cast<uint64_t>(limit));
  }

  // Leaning takes a share to its fourth power, which makes this share so many times as likely.
  static double gainAt(std::int64_t drawsFromEnd) {
    const double share = (static_cast<double>(drawsFromEnd) + 0.5) / Draws::kCount;
    return std::sqrt(std::sqrt(share)) / (4 * share);
  }

  // Gives the weight that undoes the leaning: importance sampling from the mixture of all four.
  double holdOthers(int walked, Lean lean) {
    double low = 1;
    double high = 1;
    double eitherWay = 1;
    for (const int position : random_) {
      if (position == walked) continue;
      std::int64_t number = randomBelow(Draws::kCount);
      const double share = static_cast<double>(number) / Draws::kCount;
      if (lean != Lean::None)
        number = static_cast<std::int64_t>(share * share * share * share * Draws::kCount);
      if (lean == Lean::High || (lean == Lean::EitherWay && randomBelow(2) == 1)) {
        number = Draws::kCount - 1 - number;
      }
      values_[position] = draws_[position][number];
      low *= gainAt(number);
      high *= gainAt(Draws::kCount - 1 - number);
      eitherWay *= (gainAt(number) + gainAt(Draws::kCount - 1 - number)) / 2;
    }
    return kLeanCount / (1 + low + high + eitherWay);
  }

  Uncertainty walkAlong(const Distribution& distribution, int position) {
    const auto stopAt = [&](std::int64_t number) -> Stop {
      values_[position] = number < 0                ? static_cast<float>(distribution.first)
                          : number == Draws::kCount ? static_cast<float>(distribution.second)
                                                    : draws_[position][number];
      return {number, values_[position], isHit_(values_.data())};
    };
    const int beyond = distribution.shape == Shape::Uniform ? 1 : 0;
    const std::int64_t stride = Draws::kCount / kStopsPerWalk;
    Uncertainty sum = {0, 0};
    Stop last = stopAt(-beyond);
    for (int stop = 0; stop <= kStopsPerWalk; ++stop) {
      Stop low = last;
      Stop high = stopAt(stop < kStopsPerWalk ? stop * stride + randomBelow(stride)
                                              : Draws::kCount - 1 + beyond);
      last = high;
      if (low.hit == high.hit) continue;
      while (high.number - low.number > 1) {
        const Stop middle = stopAt((low.number + high.number) / 2);
        (middle.hit == low.hit ? low : high) = middle;
      }
      const Uncertainty uncertainty = uncertaintyAtEdge(distribution, low, high);
      sum = {sum.share + uncertainty.share, sum.fromFloat + uncertainty.fromFloat};
    }
    return sum;
  }

  const HitTest& isHit_;
  std::vector<Draws> draws_;  // these two have an entry for each position
  std::vector<float> values_;
  std::vector<int> random_;  // the positions that are not fixed
  uint32_t blocksUsed_ = 0;
};

// The sum of the random inputs' doubts, and the one with the most.
struct Attribution {
  double total;
  double largest;
  std::string cause;
};

template <typename UncertaintyOf>
Attribution attribute(const std::vector<ScenarioInput>& inputs,
                      const UncertaintyOf& uncertaintyOf) {
  Attribution attribution = {0, 0, ""};
  for (const ScenarioInput& input : inputs) {
    if (!input.isRandom() || input.isDiscrete()) continue;  // whose steps are true ones
    const Uncertainty uncertainty = uncertaintyOf(input);
    attribution.total += uncertainty.share;
    if (uncertainty.share > attribution.largest)
      attribution = {attribution.total, uncertainty.share, causeOf(input, uncertainty)};
  }
  return attribution;
}

Attribution coarsestOf(const std::vector<ScenarioInput>& inputs) {
  return attribute(inputs, [](const ScenarioInput& input) { return stepOf(input.distribution); });
}

}  // namespace

double floatSpacingAt(double value) {
  if (value == 0 || !std::isfinite(value)) return 0;
  return std::ldexp(double{FLT_EPSILON}, std::ilogb(value));
}

Resolution probeResolution(const std::vector<ScenarioInput>& inputs, const HitTest& isHit) {
  Probe probe(inputs, isHit);
  const Attribution edges =
      attribute(inputs, [&](const ScenarioInput& input) { return probe.uncertaintyOf(input); });
  if (edges.total > 0) return {edges.total, edges.total, edges.cause};
  const Attribution steps = coarsestOf(inputs);
  return {0, steps.largest, steps.cause};
}

std::string remarkOnSteps(const std::vector<ScenarioInput>& inputs, std::uint64_t trials) {
  const Attribution steps = coarsestOf(inputs);
  const double medianHalfWidth =
      1 / std::sqrt(static_cast<double>(trials));  // as a share of trials
  if (steps.largest / 2 <= medianHalfWidth) return "";
  return "The inputs' resolution could move a percentile by more than its interval. " + steps.cause;
}

}  // namespace mc
