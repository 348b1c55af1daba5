#include "search.h"

#include <algorithm>
#include <numeric>

namespace mc {
namespace importance {
namespace {

constexpr size_t kMostRegions = 256;
constexpr size_t kFewRegions = 8;  // from so many it shows whether that would be enough
constexpr int kMostFruitlessStarts = 6;

// Added to a squared distance where the way is not all hits, so that any other comes first.
constexpr float kDetour = 1e4F;

Points scaled(const Points& block, const Lanes& scales) {
  Points result = block;
  for (int dimension = 0; dimension < block.dimensions(); ++dimension) {
    float* row = &result.at(0, dimension);
    for (int lane = 0; lane < kBlockWidth; ++lane) row[lane] *= scales[lane];
  }
  return result;
}

// Slides each point along its ray from the origin, by bisection, to where the hits begin. Gives the
// squared lengths there, or infinity for a ray that misses.
Lanes slideToEdge(Points& block, float reach, Context& context) {
  Lanes inner;
  Lanes outer;
  inner.fill(std::max(1 - 2 * reach, 0.0F));
  outer.fill(1 + reach);
  const Outcomes atStart = context.outcomesAt(scaled(block, outer).block(0));
  for (int halving = 0; halving < 13; ++halving) {
    Lanes middle;
    for (int lane = 0; lane < kBlockWidth; ++lane) middle[lane] = (inner[lane] + outer[lane]) / 2;
    const Outcomes outcomes = context.outcomesAt(scaled(block, middle).block(0));
    for (int lane = 0; lane < kBlockWidth; ++lane) {
      (outcomes.hits[lane] != 0 ? outer : inner)[lane] = middle[lane];
    }
  }
  block = scaled(block, outer);
  Lanes squares = squaredLengthsOf(block.block(0), block.dimensions());
  for (int lane = 0; lane < kBlockWidth; ++lane) {
    if (atStart.hits[lane] == 0) squares[lane] = INFINITY;
  }
  return squares;
}

// An evolution strategy, since a hit has no gradient: it tries a block of directions around its
// centre, moves to the mean of the best quarter, and looks ever closer.
Point descendFrom(Point best, Context& context) {
  const int dimensions = context.dimensions();
  const float decay = 1 - 8 / static_cast<float>(dimensions + 120);
  BlockRandom random(context.newStream(), 0);
  Point centre = best;
  float spread = 0.5F;
  while (spread > 1e-4F) {
    Points tries(dimensions, kBlockWidth);
    random.normals(tries.block(0), dimensions);
    for (int dimension = 0; dimension < dimensions; ++dimension) {
      float* row = &tries.at(0, dimension);
      row[0] = 0;  // the centre itself
      for (int lane = 0; lane < kBlockWidth; ++lane)
        row[lane] = centre[dimension] + spread * row[lane];
    }
    const Lanes squares =
        slideToEdge(tries, 2 * spread / std::max(lengthOf(centre), spread), context);

    std::vector<size_t> order;
    for (size_t lane = 0; lane < kBlockWidth; ++lane) {
      if (squares[lane] < INFINITY) order.push_back(lane);
    }
    sortBy(order, [&](size_t at) { return squares[at]; });
    order.resize(std::min<size_t>(order.size(), kBlockWidth / 4));
    if (!order.empty() && lengthOf(tries[order[0]]) <= lengthOf(best)) best = tries[order[0]];
    centre = order.empty() ? best : Point(dimensions);
    for (const size_t lane : order) {
      for (int dimension = 0; dimension < dimensions; ++dimension) {
        centre[dimension] += tries.at(lane, dimension) / static_cast<float>(order.size());
      }
    }
    spread *= decay;
  }
  return best;
}

// Takes each coordinate in turn as near to zero as leaves a hit. In a narrow region, only this
// frees the inputs that do not matter.
Point relaxEach(const Point& hit, Context& context) {
  Points tries = Points(hit).select(std::vector<size_t>(kBlockWidth));
  for (int dimension = 0; dimension < tries.dimensions(); ++dimension) {
    float* row = &tries.at(0, dimension);
    for (int lane = 0; lane < kBlockWidth; ++lane)
      row[lane] *= static_cast<float>(lane) / kBlockWidth;
    const Flags hits = context.outcomesAt(tries.block(0)).hits;
    const auto first = std::find(hits.begin(), hits.end(), 1) - hits.begin();
    std::fill_n(row, kBlockWidth, first < kBlockWidth ? float{row[first]} : hit[dimension]);
  }
  return tries[0];
}

Point withLength(Point point, float length) {
  const float scale = length / std::max(lengthOf(point), 1e-20F);
  for (float& coordinate : point) coordinate *= scale;
  return point;
}

Point between(const Point& a, const Point& b, float along) {
  Point point = a;
  for (size_t at = 0; at < a.size(); ++at) point[at] += along * (b[at] - a[at]);
  return point;
}

bool isAllHits(const std::function<Point(float along)>& path, Context& context) {
  Points points(context.dimensions(), 0);
  for (int lane = 0; lane < kBlockWidth; ++lane) {
    points.append(Points(path((static_cast<float>(lane) + 0.5F) / kBlockWidth)), 0);
  }
  const Flags hits = context.outcomesAt(points.block(0)).hits;
  return std::count(hits.begin(), hits.end(), 0) == 0;
}

// Two points are of one region if hits join them without going farther out than they are: along
// the straight line, or along the arc.
bool areJoined(const Point& a, const Point& b, Context& context) {
  const float slack = 0.01F;
  const auto line = [&](float along) { return between(a, b, along); };
  const float squaredGap =
      std::inner_product(a.begin(), a.end(), b.begin(), 0.0F, std::plus<float>(),
                         [](float x, float y) { return (x - y) * (x - y); });
  if (squaredGap < slack || isAllHits(line, context)) return true;

  const float radius = std::max(lengthOf(a), lengthOf(b)) + slack;
  const Point bisector = between(withLength(a, 1), withLength(b, 1), 0.5F);
  const Point middle = withLength(bisector, radius);
  const auto arc = [&](float along) {
    return withLength(between(middle, along < 0.5F ? a : b, abs(2 * along - 1)), radius);
  };
  return lengthOf(bisector) > 1e-4F && isAllHits(arc, context);
}

// Squared, from the point to each hit.
std::vector<float> distancesFrom(const Point& point, const Points& hits, Context& context) {
  return context.ofEachPoint(hits, [&](size_t block) -> Lanes {
    Points gaps(hits.dimensions(), kBlockWidth);
    Points middles = gaps;
    for (int at = 0; at < hits.dimensions() * kBlockWidth; ++at) {
      gaps.block(0)[at] = hits.block(block)[at] - point[at / kBlockWidth];
      middles.block(0)[at] = (hits.block(block)[at] + point[at / kBlockWidth]) / 2;
    }
    Lanes squares = squaredLengthsOf(gaps.block(0), gaps.dimensions());
    const Flags areHits = context.outcomesAt(middles.block(0)).hits;
    for (int lane = 0; lane < kBlockWidth; ++lane)
      squares[lane] += areHits[lane] != 0 ? 0 : kDetour;
    return squares;
  });
}

// The first descent is from the hit nearest the origin, and each later one from the hit that is
// farthest from all that is known.
std::vector<Point> findLikeliestPoints(const Points& hits, Context& context) {
  std::vector<float> lengths(hits.size());
  for (size_t hit = 0; hit < hits.size(); ++hit) lengths[hit] = lengthOf(hits[hit]);
  size_t start = std::min_element(lengths.begin(), lengths.end()) - lengths.begin();

  std::vector<Point> points;
  std::vector<float> nearest(hits.size(), INFINITY);
  for (int fruitless = 0; fruitless < kMostFruitlessStarts && points.size() < kMostRegions;) {
    const Point found = relaxEach(descendFrom(relaxEach(hits[start], context), context), context);
    const auto known =
        findIf(points, [&](const Point& point) { return areJoined(point, found, context); });
    fruitless = known == points.end() ? 0 : fruitless + 1;
    if (known == points.end()) {
      points.push_back(found);
    } else if (lengthOf(found) < lengthOf(*known)) {
      *known = found;
    }
    for (const Point& visited : {found, hits[start]}) {
      const std::vector<float> distances = distancesFrom(visited, hits, context);
      for (size_t hit = 0; hit < hits.size(); ++hit)
        nearest[hit] = std::min(nearest[hit], distances[hit]);
    }
    start = std::max_element(nearest.begin(), nearest.end()) - nearest.begin();
    const auto reached = countIf(nearest, [](float distance) { return distance < kDetour; });
    const bool areTooMany =
        points.size() >= kFewRegions && reached * kMostRegions < points.size() * hits.size() / 2;
    if (nearest[start] < kDetour || areTooMany) break;
  }
  return points;
}

}  // namespace

float lengthOf(const Point& point) {
  return sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0F));
}

std::vector<Region> findRegions(const Points& hits, Context& context) {
  std::vector<Region> regions;
  std::vector<float> nearest(hits.size(), INFINITY);
  std::vector<size_t> labels(hits.size());
  for (const Point& point : findLikeliestPoints(hits, context)) {
    const std::vector<float> distances = distancesFrom(point, hits, context);
    for (size_t hit = 0; hit < hits.size(); ++hit) {
      if (distances[hit] < nearest[hit]) labels[hit] = regions.size();
      nearest[hit] = std::min(nearest[hit], distances[hit]);
    }
    regions.push_back({point, 0});
  }
  // If most hits are cut off from all of these, they lie in regions that are not listed.
  const bool isWhole =
      regions.size() < kFewRegions ||
      2 * countIf(nearest, [](float distance) { return distance < kDetour; }) > hits.size();
  for (size_t hit = 0; hit < hits.size(); ++hit) {
    if (isWhole || nearest[hit] < kDetour)
      regions[labels[hit]].share += 1 / static_cast<double>(hits.size());
  }
  sortBy(regions, [](const Region& each) { return -each.share; });
  while (regions.size() > 1 && regions.back().share == 0) regions.pop_back();
  return regions;
}

}  // namespace importance
}  // namespace mc
