// Fits a product of steps: each input keeps its own normal distribution between a few edges, and
// the stretches get the shares that they have among the hits. This is the cross-entropy method
// (Rubinstein and Kroese, 2004). It suits "any 3 of these 40", where a normal could only sit
// between an input's two states, and "all of these 20", where a normal would miss some limit in
// most trials.
#include <algorithm>

#include "search.h"

namespace mc {
namespace importance {
namespace {

// Of the log-likelihood. A smaller gain may be chance.
constexpr double kLeastGain = 12;

// A place between the sorted hits.
struct Edge {
  size_t hitsBelow;
  float score;
  Shares shares;
};

HOST_INLINE Edge edgeAt(size_t hitsBelow, float score) {
  return {hitsBelow, score, normalShares(score)};
}

// How much likelier a stretch's hits become if it gets their share.
HOST_INLINE double gainOf(const Edge& low, const Edge& high, size_t all) {
  const auto hits = static_cast<float>(high.hitsBelow - low.hitsBelow);
  const float share = std::max(shareBetween(low.shares, high.shares), 1e-30F);
  return hits == 0 ? 0 : hits * double{log(hits / static_cast<float>(all) / share)};
}

struct Split {
  Edge edge;
  double gain;
};

// The best edge lies against a hit. A side with only a few would fit their noise.
HOST_INLINE Split bestSplit(const std::vector<float>& sorted, const Edge& low, const Edge& high) {
  const size_t fewest = 16;
  Split best = {low, -HUGE_VAL};
  for (size_t hit = low.hitsBelow; hit < high.hitsBelow; ++hit) {
    const bool isAbove = sorted[hit] > 0;  // the hit goes with the side that is farther out
    const Edge edge = edgeAt(isAbove ? hit : hit + 1, sorted[hit]);
    const double gain = gainOf(low, edge, sorted.size()) + gainOf(edge, high, sorted.size());
    const size_t outer = isAbove ? high.hitsBelow - hit : hit + 1 - low.hitsBelow;
    if (gain > best.gain && outer >= fewest && edge.score > low.score + 0.05F &&
        edge.score < high.score - 0.05F)
      best = {edge, gain};
  }
  return {best.edge, best.gain - gainOf(low, high, sorted.size())};
}

// Splits wherever that gains most, for as long as it gains enough. Gives the whole gain.
HOST_INLINE double splitGreedily(const std::vector<float>& sorted, std::vector<Edge>& edges) {
  double gain = 0;
  while (edges.size() <= kMostSteps) {
    Split best = {edges[0], kLeastGain};
    size_t place = 0;
    for (size_t at = 1; at < edges.size(); ++at) {
      const Split split = bestSplit(sorted, edges[at - 1], edges[at]);
      if (split.gain <= best.gain) continue;
      best = split;
      place = at;
    }
    if (place == 0) break;
    edges.insert(edges.begin() + static_cast<ptrdiff_t>(place), best.edge);
    gain += best.gain;
  }
  return gain;
}

// `plain` is the share that is left to the input's own distribution, which bounds the weights.
std::vector<Step> stepsBetween(std::vector<Edge> edges, double plain) {
  const auto all = static_cast<double>(edges.back().hitsBelow);
  // The true edge lies a little inside the nearest hit, and a hit beyond ours would weigh far more.
  for (size_t at = 1; at + 1 < edges.size(); ++at) {
    Edge& edge = edges[at];
    const size_t beyond = edge.score > 0 ? edges.back().hitsBelow - edge.hitsBelow : edge.hitsBelow;
    const float margin =
        std::min(0.002F + 8 / static_cast<float>(beyond) / std::max(abs(edge.score), 1.0F), 0.024F);
    edge = edgeAt(edge.hitsBelow, edge.score + (edge.score > 0 ? -margin : margin));
  }
  std::vector<Step> steps;
  for (size_t at = 1; at < edges.size(); ++at) {
    const double hits = static_cast<double>(edges[at].hitsBelow - edges[at - 1].hitsBelow);
    const double share =
        (hits + 1) / all + plain * shareBetween(edges[at - 1].shares, edges[at].shares);
    steps.push_back({edges[at - 1].score, static_cast<float>(share)});
  }
  return steps;
}

}  // namespace

Fit fitSteps(const std::vector<Point>& hits, const std::vector<size_t>& members,
             const Context& context) {
  const size_t dimensions = hits[0].size();
  Component product = {static_cast<double>(members.size()), Point(dimensions), Point(dimensions, 1),
                       std::vector<std::vector<Step>>(dimensions)};
  std::vector<double> gains(dimensions);
  context.forEach(dimensions, [&](size_t dimension) {
    std::vector<float> sorted = mapped(members, [&](size_t hit) { return hits[hit][dimension]; });
    std::sort(sorted.begin(), sorted.end());
    std::vector<Edge> edges = {edgeAt(0, -kOutermostEdge), edgeAt(sorted.size(), kOutermostEdge)};
    vectorised([&]() MC_INLINED { gains[dimension] = splitGreedily(sorted, edges); });
    product.steps[dimension] = stepsBetween(edges, 0.1 / static_cast<double>(dimensions));
  });
  return {product, std::accumulate(gains.begin(), gains.end(), 0.0) / product.share};
}

}  // namespace importance
}  // namespace mc
