#include "resolution.h"

#include <algorithm>
#include <cmath>

#include "draws.h"
#include "text.h"

namespace mc {
namespace {

// Walks in all, shared out among the inputs, and stops on each: a few milliseconds' work.
constexpr int kProbeWalks = 1536;
constexpr int kStopsPerWalk = 32;

double spacingAt(float value) {
  return static_cast<double>(std::nextafter(std::fabs(value), HUGE_VALF)) - std::fabs(value);
}

double shareBetween(const Distribution& distribution, double low, double high) {
  return law::shareBetween(law::splitAt(distribution, low), law::splitAt(distribution, high));
}

// The share of an input's distribution that is in doubt, and how much of that a float causes.
struct Doubt {
  double share;
  double fromFloat;
};

// One step, in the middle of the distribution.
Doubt stepOf(const Distribution& distribution) {
  const float median = Draws(distribution)[Draws::kCount / 2];
  const double half = spacingAt(median) / 2;
  const double ofFloat = shareBetween(distribution, median - half, median + half);
  return {std::max(ofFloat, kCellShare), ofFloat};
}

std::string causeOf(const ScenarioInput& input, Doubt doubt) {
  const Doubt step = stepOf(input.distribution);
  if (step.fromFloat > 2 * kCellShare && doubt.fromFloat > doubt.share / 2) {
    const float median = Draws(input.distribution)[Draws::kCount / 2];
    return format(
        "Near %.7g a float holds the input '%s' only in steps of %.2g. "
        "Measure it from a nearer origin, so that its values lie around 0.",
        median, input.name, spacingAt(median));
  }
  return format(
      "The input '%s' is drawn in 2^%d equally likely steps. "
      "Narrow it to the part that matters, and multiply the answer by that part's share.",
      input.name, kFieldBits);
}

// A draw by its number. The numbers just outside stand for the two ends of a uniform range, which
// lie half a cell beyond its draws.
struct Stop {
  std::int64_t number;
  float value;
  bool hit;
};

// Between two neighbouring draws. Half a spacing more is allowed on each side, since what the input
// is compared with was rounded too.
Doubt doubtAtEdge(const Distribution& distribution, Stop low, Stop high) {
  const double half = std::max(spacingAt(low.value), spacingAt(high.value)) / 2;
  const law::Split first = law::splitAt(distribution, std::min(low.value, high.value) - half);
  const law::Split last = law::splitAt(distribution, std::max(low.value, high.value) + half);
  const double below = static_cast<double>(high.number) / static_cast<double>(Draws::kCount);
  const law::Split drawn = {below, 1 - below};
  return {std::max(law::shareBetween(first, drawn), law::shareBetween(drawn, last)),
          shareBetween(distribution, low.value - half, low.value + half)};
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
  Doubt doubtOf(const ScenarioInput& input) {
    const int walks =
        kLeanCount * static_cast<int>(divideRoundingUp(kProbeWalks / kLeanCount, random_.size()));
    Doubt sum = {0, 0};
    for (int position = input.firstPosition; position < input.firstPosition + input.count;
         ++position) {
      for (int walk = 0; walk < walks; ++walk) {
        const double weight = holdOthers(position, static_cast<Lean>(walk % kLeanCount)) / walks;
        const Doubt doubt = walkAlong(input.distribution, position);
        sum = {sum.share + weight * doubt.share, sum.fromFloat + weight * doubt.fromFloat};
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

  Doubt walkAlong(const Distribution& distribution, int position) {
    const auto stopAt = [&](std::int64_t number) -> Stop {
      values_[position] = number < 0                ? static_cast<float>(distribution.first)
                          : number == Draws::kCount ? static_cast<float>(distribution.second)
                                                    : draws_[position][number];
      return {number, values_[position], isHit_(values_.data())};
    };
    const int beyond = distribution.shape == Shape::Uniform ? 1 : 0;
    const std::int64_t stride = Draws::kCount / kStopsPerWalk;
    Doubt sum = {0, 0};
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
      const Doubt doubt = doubtAtEdge(distribution, low, high);
      sum = {sum.share + doubt.share, sum.fromFloat + doubt.fromFloat};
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
struct Blame {
  double total;
  double largest;
  std::string cause;
};

template <typename DoubtOf>
Blame blameAmong(const std::vector<ScenarioInput>& inputs, const DoubtOf& doubtOf) {
  Blame blame = {0, 0, ""};
  for (const ScenarioInput& input : inputs) {
    const Doubt doubt = input.isRandom() ? doubtOf(input) : Doubt{0, 0};
    blame.total += doubt.share;
    if (doubt.share > blame.largest) blame = {blame.total, doubt.share, causeOf(input, doubt)};
  }
  return blame;
}

Blame coarsestOf(const std::vector<ScenarioInput>& inputs) {
  return blameAmong(inputs, [](const ScenarioInput& input) { return stepOf(input.distribution); });
}

}  // namespace

Resolution probeResolution(const std::vector<ScenarioInput>& inputs, const HitTest& isHit) {
  Probe probe(inputs, isHit);
  const Blame edges =
      blameAmong(inputs, [&](const ScenarioInput& input) { return probe.doubtOf(input); });
  if (edges.total > 0) return {edges.total, edges.total, edges.cause};
  const Blame steps = coarsestOf(inputs);
  return {0, steps.largest, steps.cause};
}

std::string remarkOnSteps(const std::vector<ScenarioInput>& inputs, std::uint64_t trials) {
  const Blame steps = coarsestOf(inputs);
  const double medianHalfWidth =
      1 / std::sqrt(static_cast<double>(trials));  // as a share of trials
  if (steps.largest / 2 <= medianHalfWidth) return "";
  return "The inputs' resolution could move a percentile by more than its interval. " + steps.cause;
}

}  // namespace mc
