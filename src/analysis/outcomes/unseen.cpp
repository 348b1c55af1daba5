#include "unseen.h"

#include <cmath>
#include <numeric>
#include <random>

#include "../../scenario/draws.h"
#include "../../util/text.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kSampleSize = 8192;
constexpr int kWalks = 512;  // shared out among the inputs
constexpr int kStopsPerWalk = 32;

// For the mean and for the variance.
struct Moments {
  double first;
  double second;

  void add(Moments more, double times) {
    first += times * more.first;
    second += times * more.second;
  }
};

// The sum of the terms, and of those that would follow if they went on falling as the last few do.
// The very last have few floats left to tell apart, and are rough, so this goes by the median.
double sumToInfinity(std::vector<double> terms, double negligible) {
  terms = only(terms, [](double term) { return term > 0; });
  const double sum = std::accumulate(terms.begin(), terms.end(), 0.0);
  if (terms.size() < 3 || terms.back() <= negligible) return sum;
  std::vector<double> ratios;
  for (size_t at = terms.size() - 1; at >= 2 && ratios.size() < 9; --at)
    ratios.push_back(terms[at] / terms[at - 1]);
  std::sort(ratios.begin(), ratios.end());
  const double ratio = ratios[(ratios.size() - 1) / 2];
  return ratio > 0.95 ? HUGE_VAL : sum + terms.back() * ratio / (1 - ratio);
}

class Probe {
 public:
  Probe(const std::vector<ScenarioInput>& inputs, const std::function<float(const float*)>& valueAt)
      : valueAt_(valueAt),
        draws_(drawsOf(inputs)),
        walks_(static_cast<int>(divideRoundingUp(kWalks, draws_.size()))) {
    std::vector<double> sample;
    for (int trial = 0; trial < kSampleSize; ++trial) {
      drawAll();
      const double value = valueAt(values_.data());
      if (std::isfinite(value)) sample.push_back(value);
    }
    for (const double value : sample) mean_ += value / static_cast<double>(sample.size());
    for (const double value : sample)
      variance += (value - mean_) * (value - mean_) / static_cast<double>(sample.size());
    lacksValues = sample.size() < kSampleSize;
  }

  // Beyond that share from one end, in steps that each halve what is left, as far as floats go.
  Moments beyond(double share, float side, int position) {
    std::vector<float> rungs;
    for (int rung = 0; std::ldexp(share, -rung) > kLeastQuantileShare; ++rung) {
      const auto left = static_cast<float>(std::ldexp(share, -rung));
      const float input = draws_[position].atNormal(side * normalQuantile(left, 1 - left));
      if (!rungs.empty() && input == rungs.back()) break;
      rungs.push_back(input);
    }
    std::vector<Moments> terms(rungs.size());
    for (int walk = 0; walk < walks_; ++walk) {
      drawAll();
      const double start = valueWith(position, rungs[0]);
      for (size_t rung = 1; rung < rungs.size(); ++rung)
        terms[rung].add(changeFrom(start, valueWith(position, rungs[rung])),
                        std::ldexp(share, -static_cast<int>(rung)) / walks_);
    }
    return {
        sumToInfinity(mapped(terms, [](Moments term) { return term.first; }),
                      1e-9 * std::sqrt(variance)),
        sumToInfinity(mapped(terms, [](Moments term) { return term.second; }), 1e-9 * variance)};
  }

  // Each walk's greatest change between two neighbouring draws. Its true place is in doubt.
  Moments atJumps(const Distribution& distribution, int position) {
    Moments sum = {0, 0};
    const Draws& draws = draws_[position];
    const auto change = [&](std::int64_t low, std::int64_t high) {
      return changeFrom(valueWith(position, draws[low]), valueWith(position, draws[high]));
    };
    for (int walk = 0; walk < walks_; ++walk) {
      drawAll();
      const std::int64_t stride = (Draws::kCount - 1) / kStopsPerWalk;
      std::int64_t low = 0;
      for (std::int64_t stop = stride; stop + stride < Draws::kCount; stop += stride) {
        if (change(stop, stop + stride).first > change(low, low + stride).first) low = stop;
      }
      std::int64_t high = low + stride;
      while (high - low > 1) {
        const std::int64_t middle = (low + high) / 2;
        (change(low, middle).first > change(middle, high).first ? high : low) = middle;
      }
      sum.add(change(low, high),
              std::fabs(shareBetween(distribution, draws[low], draws[high])) / 2 / walks_);
    }
    return sum;
  }

  // Half of the greatest change between two neighbouring floats, where those are coarser than
  // strata.
  double betweenFloats(const Distribution& distribution, int position) {
    double greatest = 0;
    for (int walk = 0; walk < walks_; ++walk) {
      drawAll();
      const float low = values_[position];
      const float high = std::nextafter(low, INFINITY);
      if (shareBetween(distribution, low, high) <= 2 * kStratumProbability) continue;
      greatest =
          std::max(greatest, changeFrom(valueWith(position, low), valueWith(position, high)).first);
    }
    return greatest / 2;
  }

  double variance = 0;
  bool lacksValues = false;

 private:
  void drawAll() {
    values_.clear();
    for (const Draws& draws : draws_)
      values_.push_back(draws[static_cast<std::int64_t>(random_() % Draws::kCount)]);
  }

  double valueWith(int position, float input) {
    values_[position] = input;
    return valueAt_(values_.data());
  }

  // The run itself accounts for trials with no finite value.
  Moments changeFrom(double one, double other) const {
    if (!std::isfinite(one - other)) return {0, 0};
    return {std::fabs(one - other), std::fabs((one - other) * (one + other - 2 * mean_))};
  }

  const std::function<float(const float*)>& valueAt_;
  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): it is meant to repeat
  std::vector<Draws> draws_;   // these two have an entry for each position
  std::vector<float> values_;
  int walks_;
  double mean_ = 0;
};

std::string causeIn(const ScenarioInput& input, bool isAtEnds) {
  if (!isAtEnds) return remedyForSteps(input);
  if (input.distribution.shape == Shape::Uniform) {
    return format(
        "The value grows steeply at an end of the uniform input '%s', which is never drawn within "
        "2.4e-7 of its ends. Give the input the distribution that you mean, such as pareto or "
        "bernoulli, instead of making it from a uniform one.",
        input.name);
  }
  return format(
      "The value grows steeply in a tail of the input '%s', farther out than these trials reach. "
      "Raise TRIALS, or truncate that input where it stops being possible.",
      input.name);
}

}  // namespace

Unseen probeValue(const std::vector<ScenarioInput>& inputs,
                  const std::function<float(const float*)>& valueAt, std::uint64_t trials) {
  Probe probe(inputs, valueAt);
  Unseen unseen = {0, 0, "", 0, "", probe.variance, probe.lacksValues};
  double worst = 0;
  double worstGrain = 0;
  for (const ScenarioInput& input : inputs) {
    if (!input.isRandom() || input.isDiscrete()) continue;
    const double finest =
        input.distribution.shape == Shape::Uniform ? kStratumProbability : 1.0 / Draws::kCount;
    const double reach = std::min(std::max(1 / static_cast<double>(trials), finest), 0.25);
    Moments ends = {0, 0};
    Moments jumps = {0, 0};
    double grain = 0;
    for (int position = input.firstPosition; position < input.firstPosition + input.count;
         ++position) {
      for (const float side : {1.0F, -1.0F}) ends.add(probe.beyond(reach, side, position), 1);
      jumps.add(probe.atJumps(input.distribution, position), 1);
      grain += probe.betweenFloats(input.distribution, position);
    }
    jumps.second += grain * grain;  // rounding adds a third of this on average (Sheppard, 1897)
    unseen.ofMean += ends.first + jumps.first;
    unseen.ofVariance += ends.second + jumps.second;
    if (ends.second + jumps.second > worst)
      unseen.cause = causeIn(input, ends.second > jumps.second);
    worst = std::max(worst, ends.second + jumps.second);
    unseen.ofPercentiles += grain;
    if (grain > worstGrain) unseen.causeInFloats = remedyForSteps(input);
    worstGrain = std::max(worstGrain, grain);
  }
  return unseen;
}

}  // namespace outcomes
}  // namespace mc
