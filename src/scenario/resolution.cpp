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

// The share of an input's distribution that is in uncertainty, and how much of that a float causes.
struct Uncertainty {
  double share;
  double fromFloat;
  double bias;  // as much of the share as does not cancel
};

// One step, in the middle of the distribution.
Uncertainty stepOf(const Distribution& distribution) {
  const float median = Draws(distribution)[Draws::kCount / 2];
  const double half = floatSpacingAt(median) / 2;
  const double ofFloat = shareBetween(distribution, median - half, median + half);
  return {std::max(ofFloat, kStratumProbability), ofFloat, std::max(ofFloat, kStratumProbability)};
}

std::string causeOf(const ScenarioInput& input, Uncertainty uncertainty) {
  const Uncertainty step = stepOf(input.distribution);
  if (step.fromFloat > 2 * kStratumProbability && uncertainty.fromFloat > uncertainty.share / 2) {
    const float median = Draws(input.distribution)[Draws::kCount / 2];
    return format(
        "Near %.7g a float holds the input '%s' only in steps of %.2g. Measure it from a nearer "
        "origin, so that its values lie around 0.",
        median, input.name, floatSpacingAt(median));
  }
  return format(
      "The input '%s' is drawn in 2^%d equally likely steps. Narrow it to the part that matters, "
      "and multiply the answer by that part's share. For the chance of a rare event, use "
      "METHOD=importance.",
      input.name, kStratumBits);
}

// A draw by its number. The numbers just outside stand for the two ends of a uniform range, which
// lie half a stratum beyond its draws.
struct Stop {
  std::int64_t number;
  float value;
  bool hit;
};

distributions::Cdf shareDrawnBelow(Stop stop) {
  const double below = static_cast<double>(stop.number) / static_cast<double>(Draws::kCount);
  return {below, 1 - below};
}

// Between two neighbouring draws. Half a spacing more is allowed on each side, since what the input
// is compared with was rounded too. A discrete input has no values between its own.
Uncertainty uncertaintyAtEdge(const Distribution& distribution, Stop low, Stop high) {
  const double half = std::max(floatSpacingAt(low.value), floatSpacingAt(high.value)) / 2;
  const double least = std::min(low.value, high.value);
  const bool isWhole = isDiscrete(distribution);
  const distributions::Cdf first = distributions::cdf(distribution, isWhole ? least : least - half);
  const distributions::Cdf last =
      isWhole ? first : distributions::cdf(distribution, std::max(low.value, high.value) + half);
  const double share = std::max(distributions::probabilityBetween(first, shareDrawnBelow(high)),
                                distributions::probabilityBetween(shareDrawnBelow(high), last));
  return {share, isWhole ? 0 : shareBetween(distribution, low.value - half, low.value + half),
          share};
}

class Probe {
 public:
  Probe(const std::vector<ScenarioInput>& inputs, const HitTest& isHit)
      : isHit_(isHit),
        draws_(drawsOf(inputs)),
        numbers_(draws_.size()),
        values_(mapped(draws_, [](const Draws& draws) { return draws[0]; })) {
    for (const ScenarioInput& input : inputs) {
      for (int element = 0; input.isRandom() && element < input.count; ++element)
        random_.push_back(input.firstPosition + element);
    }
  }

  // Over all the elements of an array.
  Uncertainty uncertaintyOf(const ScenarioInput& input) {
    const int walks =
        kLeanCount * static_cast<int>(divideRoundingUp(kProbeWalks / kLeanCount, random_.size()));
    Uncertainty sum = {0, 0, 0};
    double drift = 0;
    double squares = 0;
    for (int position = input.firstPosition; position < input.firstPosition + input.count;
         ++position) {
      for (int walk = 0; walk < walks; ++walk) {
        const double weight = holdOthers(position, static_cast<Lean>(walk % kLeanCount)) / walks;
        const double error = weight * walkAlong(input.distribution, position, weight, sum);
        drift += error;
        squares += error * error;
      }
    }
    // Errors at moving edges cancel, unless the edges keep step with the strata, as in x < y.
    if (drift * drift > 16 * squares) sum.bias += std::fabs(drift) + 2 * std::sqrt(squares);
    return sum;
  }

  bool hasSeenBoth() const { return hasSeen_[0] && hasSeen_[1]; }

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
      numbers_[position] = number;
      values_[position] = draws_[position][number];
      low *= gainAt(number);
      high *= gainAt(Draws::kCount - 1 - number);
      eitherWay *= (gainAt(number) + gainAt(Draws::kCount - 1 - number)) / 2;
    }
    return kLeanCount / (1 + low + high + eitherWay);
  }

  // Whether the edge is still between those stops when the other inputs have moved a little.
  bool staysPut(Stop low, Stop high, int walked) {
    std::vector<float> moved = values_;
    for (const int position : random_) {
      const std::int64_t number = numbers_[position];
      const std::int64_t reach = std::min(number, Draws::kCount - 1 - number) / (256 + position);
      moved[position] = draws_[position][number % 2 == 0 ? number - reach : number + reach];
    }
    moved[walked] = low.value;
    if (isHit_(moved.data()) != low.hit) return false;
    moved[walked] = high.value;
    return isHit_(moved.data()) == high.hit;
  }

  // The true share of hits less the share drawn, with the edge found to the nearest float.
  double errorAtEdge(const Distribution& distribution, Stop low, Stop high, int position) {
    float& middle = values_[position];
    middle = (low.value + high.value) / 2;
    while (middle > low.value && middle < high.value) {
      (isHit_(values_.data()) == low.hit ? low : high).value = middle;
      middle = (low.value + high.value) / 2;
    }
    const double edge = (double{low.value} + high.value) / 2;
    return (low.hit ? 1 : -1) * distributions::probabilityBetween(
                                    shareDrawnBelow(high), distributions::cdf(distribution, edge));
  }

  // Adds its edges to the sum, and gives the error at those that move.
  double walkAlong(const Distribution& distribution, int position, double weight,
                   Uncertainty& sum) {
    const auto stopAt = [&](std::int64_t number) -> Stop {
      values_[position] = number < 0                ? static_cast<float>(distribution.first)
                          : number == Draws::kCount ? static_cast<float>(distribution.second)
                                                    : draws_[position][number];
      return {number, values_[position], isHit_(values_.data())};
    };
    const int beyond = distribution.shape == Shape::Uniform ? 1 : 0;
    const std::int64_t stride = Draws::kCount / kStopsPerWalk;
    double error = 0;
    Stop last = stopAt(-beyond);
    for (int stop = 0; stop <= kStopsPerWalk; ++stop) {
      Stop low = last;
      Stop high = stopAt(stop < kStopsPerWalk ? stop * stride + randomBelow(stride)
                                              : Draws::kCount - 1 + beyond);
      last = high;
      hasSeen_[low.hit ? 1 : 0] = hasSeen_[high.hit ? 1 : 0] = true;
      if (low.hit == high.hit) continue;
      while (high.number - low.number > 1) {
        const Stop middle = stopAt((low.number + high.number) / 2);
        (middle.hit == low.hit ? low : high) = middle;
      }
      const Uncertainty uncertainty = uncertaintyAtEdge(distribution, low, high);
      sum.share += weight * uncertainty.share;
      sum.fromFloat += weight * uncertainty.fromFloat;
      if (isDiscrete(distribution) || staysPut(low, high, position)) {
        sum.bias += weight * uncertainty.bias;
      } else {
        error += errorAtEdge(distribution, low, high, position);
      }
    }
    return error;
  }

  const HitTest& isHit_;
  std::vector<Draws> draws_;  // these three have an entry for each position
  std::vector<std::int64_t> numbers_;
  std::vector<float> values_;
  std::vector<int> random_;  // the positions that are not fixed
  uint32_t blocksUsed_ = 0;
  bool hasSeen_[2] = {};  // a miss, and a hit
};

// The sum of the random inputs' doubts, and the one with the most.
struct Attribution {
  double share;
  double bias;
  double largest;
  std::string cause;
};

template <typename UncertaintyOf>
Attribution attribute(const std::vector<ScenarioInput>& inputs,
                      const UncertaintyOf& uncertaintyOf) {
  Attribution sum = {0, 0, 0, ""};
  for (const ScenarioInput& input : inputs) {
    const bool isExact = input.isDiscrete() && !isTabled(input.distribution);
    if (!input.isRandom() || isExact) continue;
    const Uncertainty own = uncertaintyOf(input);
    sum = {sum.share + own.share, sum.bias + own.bias, std::max(sum.largest, own.bias),
           own.bias > sum.largest ? causeOf(input, own) : sum.cause};
  }
  return sum;
}

}  // namespace

double floatSpacingAt(double value) {
  if (value == 0 || !std::isfinite(value)) return 0;
  return std::ldexp(double{FLT_EPSILON}, std::ilogb(value));
}

double shareBetween(const Distribution& distribution, double low, double high) {
  return distributions::probabilityBetween(distributions::cdf(distribution, low),
                                           distributions::cdf(distribution, high));
}

Resolution probeResolution(const std::vector<ScenarioInput>& inputs, const HitTest& isHit) {
  Probe probe(inputs, isHit);
  const Attribution edges =
      attribute(inputs, [&](const ScenarioInput& input) { return probe.uncertaintyOf(input); });
  if (probe.hasSeenBoth()) return {edges.share, edges.bias, edges.cause};
  const Attribution steps = attribute(inputs, [](const ScenarioInput& input) {
    return input.isDiscrete() ? Uncertainty{0, 0, 0} : stepOf(input.distribution);
  });
  return {0, steps.largest, steps.cause};
}

std::string remedyForSteps(const ScenarioInput& input) {
  return causeOf(input, stepOf(input.distribution));
}

}  // namespace mc
