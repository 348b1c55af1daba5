#include "search.h"

#include <algorithm>
#include <numeric>

namespace mc {
namespace importance {
namespace {

constexpr size_t kMostClusters = 256;  // two for each input that a scenario may have
constexpr size_t kFewestForSteps = 64;
constexpr size_t kMostClustersForSteps = 8;
constexpr double kWideShare = 0.1;
constexpr float kLeastDeviation = 1e-4F;  // some hundreds of a float's steps

Points halfOf(const Points& hits, size_t half) {
  std::vector<size_t> chosen(hits.size() / 2);
  std::iota(chosen.begin(), chosen.end(), half * chosen.size());
  return hits.select(chosen);
}

// Along most axes a cluster looks just like the inputs themselves. Fitting the noise there would
// multiply the variance of the weights, so only what stands out from it is kept.
Component fitNormal(const std::vector<Point>& hits, const std::vector<size_t>& members) {
  const size_t dimensions = hits[0].size();
  const auto count = static_cast<double>(members.size());
  std::vector<double> sums(dimensions);
  std::vector<double> squares(dimensions);
  for (const size_t member : members) {
    for (size_t at = 0; at < dimensions; ++at) {
      const double coordinate = hits[member][at];
      sums[at] += coordinate;
      squares[at] += coordinate * coordinate;
    }
  }

  const float noise = sqrt(2 * log(static_cast<float>(dimensions + 1)) / static_cast<float>(count));
  Component normal = {count, Point(dimensions), Point(dimensions, 1), {}};
  for (size_t at = 0; at < dimensions; ++at) {
    const double mean = sums[at] / count;
    const auto variance = static_cast<float>(std::max(squares[at] / count - mean * mean, 0.0));
    const float deviation = std::max(sqrt(variance), kLeastDeviation);
    if (count >= 8 && abs(log(deviation)) > noise) normal.deviations[at] = deviation;
    if (std::fabs(mean) > noise * normal.deviations[at])
      normal.means[at] = static_cast<float>(mean);
  }
  return normal;
}

// As a Fit's.
double gainOf(const Component& normal) {
  double gain = 0;
  for (size_t at = 0; at < normal.means.size(); ++at) {
    const float deviation = normal.deviations[at];
    gain += (normal.means[at] * normal.means[at] + deviation * deviation - 1) / 2 - log(deviation);
  }
  return gain;
}

// Each hit belongs to the normal under which it is densest.
class Clusters {
 public:
  Clusters(Points hits, const Context& context)
      : hits_(std::move(hits)), context_(context), labels_(hits_.size()) {
    for (size_t hit = 0; hit < hits_.size(); ++hit) {
      rows_.push_back(hits_[hit]);
      squaredLengths_.push_back(
          std::inner_product(rows_[hit].begin(), rows_[hit].end(), rows_[hit].begin(), 0.0F));
    }
    normals_.resize(1);
    settle();
  }

  const Mixture& normals() const { return normals_; }

  // A new cluster starts at the hit with the greatest weight, which is the one served worst.
  void grow() {
    size_t worst = 0;
    const auto logWeight = [&](size_t hit) { return -squaredLengths_[hit] / 2 - densities_[hit]; };
    for (size_t hit = 0; hit < rows_.size(); ++hit) {
      if (logWeight(hit) > logWeight(worst)) worst = hit;
    }
    if (!normals_[labels_[worst]].steps.empty() && normals_.size() < kMostClustersForSteps) {
      // Its neighbours have other inputs in its place, so take all that are served badly.
      std::vector<size_t> members(rows_.size());
      std::iota(members.begin(), members.end(), 0);
      sortBy(members, [&](size_t hit) { return -logWeight(hit); });
      members.resize(members.size() / 8);
      normals_.push_back(fitSteps(rows_, members, context_).component);
      return claimHits(normals_.size() - 1);
    }
    // With many inputs most of one hit is noise, so it is shrunk, as by James and Stein.
    const auto dimensions = static_cast<float>(hits_.dimensions());
    const float shrinkage = std::max(1 - (dimensions - 1) / squaredLengths_[worst], 0.2F);
    Component normal = {1, rows_[worst], Point(hits_.dimensions(), 1), {}};
    for (float& mean : normal.means) mean *= shrinkage;

    for (int round = 0; round < 2; ++round) {
      const std::vector<float> densities = logDensitiesUnder(normal);
      std::vector<size_t> members = {worst};
      for (size_t hit = 0; hit < rows_.size(); ++hit) {
        if (hit != worst && densities[hit] > densities_[hit]) members.push_back(hit);
      }
      normal = fitNormal(rows_, members);
    }
    normals_.push_back(normal);
    claimHits(normals_.size() - 1);
  }

  // A round of expectation-maximisation, with each hit in one cluster alone.
  void settle(bool triesSteps = false) {
    std::vector<std::vector<size_t>> members(normals_.size());
    for (size_t hit = 0; hit < rows_.size(); ++hit) members[labels_[hit]].push_back(hit);
    normals_.clear();
    densities_.assign(rows_.size(), -INFINITY);
    for (const std::vector<size_t>& own : members) {
      if (own.empty()) continue;
      normals_.push_back(fitNormal(rows_, own));
      if (triesSteps && own.size() >= kFewestForSteps) {
        const Fit stepped = fitSteps(rows_, own, context_);
        if (stepped.gain > gainOf(normals_.back()) + 1) normals_.back() = stepped.component;
      }
      claimHits(normals_.size() - 1);
    }
  }

 private:
  std::vector<float> logDensitiesUnder(const Component& normal) const {
    const std::vector<float> floats = tabulate({normal});
    return context_.ofEachPoint(hits_, [&](size_t block) {
      return logDensitiesOf(tableIn(floats, hits_.dimensions()), 0, hits_.block(block));
    });
  }

  void claimHits(size_t cluster) {
    const std::vector<float> densities = logDensitiesUnder(normals_[cluster]);
    for (size_t hit = 0; hit < rows_.size(); ++hit) {
      if (densities[hit] <= densities_[hit]) continue;
      densities_[hit] = densities[hit];
      labels_[hit] = cluster;
    }
  }

  Points hits_;
  const Context& context_;
  std::vector<Point> rows_;
  std::vector<float> squaredLengths_;
  std::vector<size_t> labels_;
  std::vector<float> densities_;  // the logarithm of each hit's, under its own cluster
  Mixture normals_;               // a share is a number of hits
};

// A cluster's tails may be longer than a normal's, so a tight one is widened by a margin.
Mixture mixtureFor(const Mixture& clusters, size_t hits, float margin) {
  Mixture mixture;
  for (const Component& cluster : clusters) {
    // A fifth is shared equally, since a small cluster's size is the least certain.
    const double share = 0.8 * cluster.share / static_cast<double>(hits) +
                         0.2 / static_cast<double>(clusters.size());
    Component safe = {share, cluster.means, cluster.deviations, cluster.steps};
    Component tight = {share / 2, cluster.means, cluster.deviations, cluster.steps};
    double gain = 1;
    for (size_t at = 0; at < safe.deviations.size(); ++at) {
      safe.deviations[at] = std::max(safe.deviations[at], 1.0F);
      tight.deviations[at] = std::min(margin * tight.deviations[at], safe.deviations[at]);
      gain = std::min(gain * safe.deviations[at] / tight.deviations[at], 1e9);
    }
    if (gain > 3) {
      safe.share = tight.share;
      mixture.push_back(tight);
    }
    mixture.push_back(safe);
  }
  return mixture;
}

}  // namespace

Points heldOutOf(const Points& hits) { return halfOf(hits, 1); }

// A hit's mean weight, over the probability, is about how many trials are worth one perfect one.
// The number of clusters is doubled until that is good enough and gets no better.
Mixture fitMixture(const Sample& sample, const Context& context) {
  const double goodEnough = 30;
  const Points heldOut = heldOutOf(sample.hits);
  Clusters clusters(halfOf(sample.hits, 0), context);
  Mixture best;
  double leastCost = INFINITY;
  double itsTrials = INFINITY;
  for (size_t wanted = 1; wanted <= kMostClusters; wanted *= 2) {
    for (size_t count = clusters.normals().size(); count < wanted; ++count) clusters.grow();
    for (int round = 0; round < 2; ++round)
      clusters.settle(wanted <= kMostClustersForSteps && context.dimensions() > 2);

    const double costBefore = leastCost;
    for (const float margin : {1.1F, 1.0F}) {
      const Mixture mixture = mixtureFor(clusters.normals(), heldOut.size(), margin);
      const double trials =
          meanOf(weightsOf(withWidePart(mixture), heldOut, context)) / sample.probability;
      const double cost = trials * static_cast<double>(16 + mixture.size());
      if (cost >= 0.9 * leastCost) continue;
      best = mixture;
      leastCost = cost;
      itsTrials = trials;
    }
    if (leastCost == costBefore && itsTrials < goodEnough && wanted >= 4) break;
  }
  return best;
}

Mixture withWidePart(Mixture fitted) {
  double total = 0;
  for (const Component& component : fitted) total += component.share;
  for (Component& component : fitted) component.share *= (1 - kWideShare) / total;
  const size_t dimensions = fitted.at(0).means.size();
  for (const float deviation : kWidenings) {
    fitted.push_back({kWideShare / std::extent<decltype(kWidenings)>::value,
                      Point(dimensions),
                      Point(dimensions, deviation),
                      {}});
  }
  return fitted;
}

}  // namespace importance
}  // namespace mc
