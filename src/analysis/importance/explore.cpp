#include <algorithm>
#include <limits>
#include <numeric>

#include "search.h"

namespace mc {
namespace importance {
namespace {

// ---- Markov chains, which move points about without changing their distribution -----------------

constexpr float kInfinity = std::numeric_limits<float>::infinity();

enum class Guide { HitAlone, HighValue, LowValue, ValueNearZero };

// A hit has the best score of all, and a miss with no value the worst.
Lanes scoresOf(const Outcomes& outcomes, Guide guide) {
  Lanes scores;
  for (int lane = 0; lane < kBlockWidth; ++lane) {
    const float value = outcomes.values[lane];
    const float score = guide == Guide::HighValue  ? value
                        : guide == Guide::LowValue ? -value
                                                   : -abs(value);
    const bool isGuided = guide != Guide::HitAlone && abs(value) < kInfinity;
    scores[lane] = outcomes.hits[lane] != 0 ? kInfinity : isGuided ? score : -kInfinity;
  }
  return scores;
}

// A way back to the inputs' own distribution, which is at stage 1. Without a lean, the stage is the
// deviation. With one, the mean is the lean times the stage's excess over 1.
struct Path {
  Point lean;

  float deviationAt(float stage) const { return lean.empty() ? stage : 1; }
  float meanAt(float stage, int dimension) const {
    return lean.empty() ? 0 : (stage - 1) * lean[dimension];
  }

  // The logarithm of a point's density at `to` over that at `from` is slope * reach + offset.
  Lanes reachesOf(const float* block, int dimensions) const {
    if (lean.empty()) return squaredLengthsOf(block, dimensions);
    Lanes reaches = {};
    for (int at = 0; at < dimensions * kBlockWidth; ++at)
      reaches[at % kBlockWidth] += lean[at / kBlockWidth] * block[at];
    return reaches;
  }
  float slope(float from, float to) const {
    return lean.empty() ? 0.5F / (from * from) - 0.5F / (to * to) : to - from;
  }
  float offset(float from, float to, int dimensions) const {
    if (lean.empty()) return static_cast<float>(dimensions) * log(from / to);
    return lengthOf(lean) * lengthOf(lean) * (from - to) * (from + to - 2) / 2;
  }

  void draw(float stage, BlockRandom random, Points& block) const {
    random.normals(block.block(0), block.dimensions(), deviationAt(stage));
    for (int at = 0; !lean.empty() && at < block.dimensions() * kBlockWidth; ++at)
      block.block(0)[at] += meanAt(stage, at / kBlockWidth);
  }
};

// The normals of that stage, given a score of at least that level.
struct Target {
  Path path;
  float stage;
  Guide guide;
  float level;
};

Target hitsAt(const Path& path, float stage) { return {path, stage, Guide::HitAlone, kInfinity}; }

void takeWhere(const Flags& taken, const Points& proposed, float* block) {
  for (int row = 0; row < proposed.dimensions() * kBlockWidth; row += kBlockWidth) {
    const float* from = proposed.block(0) + row;
    for (int lane = 0; lane < kBlockWidth; ++lane) {
      const float old = block[row + lane];
      const float fresh = from[lane];
      block[row + lane] = taken[lane] != 0 ? fresh : old;
    }
  }
}

// Preconditioned Crank-Nicolson (Cotter, Roberts, Stuart and White, 2013).
void nudgeAll(float stride, const Target& target, BlockRandom& random, const float* block,
              Points& proposed) {
  float* to = proposed.block(0);
  random.normals(to, proposed.dimensions());
  const float kept = sqrt(1 - stride * stride);
  const float spread = stride * target.path.deviationAt(target.stage);
  for (int dimension = 0; dimension < proposed.dimensions(); ++dimension) {
    const float pull = (1 - kept) * target.path.meanAt(target.stage, dimension);
    for (int at = dimension * kBlockWidth; at < (dimension + 1) * kBlockWidth; ++at)
      to[at] = kept * block[at] + spread * to[at] + pull;
  }
}

// This frees the inputs that do not matter, however narrowly the others are held.
void redrawSome(float share, const Target& target, BlockRandom& random, const float* block,
                Points& proposed) {
  Lanes choices = {};
  for (int dimension = 0; dimension < proposed.dimensions(); ++dimension) {
    if (dimension % kBlockWidth == 0) choices = random.uniforms();
    float* row = &proposed.at(0, dimension);
    if (choices[dimension % kBlockWidth] < share) {
      random.normals(row, 1, target.path.deviationAt(target.stage));
      for (int lane = 0; lane < kBlockWidth; ++lane)
        row[lane] += target.path.meanAt(target.stage, dimension);
    } else {
      std::copy_n(block + ptrdiff_t{dimension} * kBlockWidth, kBlockWidth, row);
    }
  }
}

// A block's chains. Every proposal keeps the normal distribution, so it is taken if its score will
// do. They are tuned so that about 30% are.
class Chains {
 public:
  void run(int steps, const Target& target, BlockRandom& random, float* block, float* scores,
           Context& context) {
    Points proposed(context.dimensions(), kBlockWidth);
    for (int step = 0; step < steps; ++step, ++turn_) {
      // The short strides are for any small region, where the block's usual one would never land.
      const bool isShort = turn_ % 4 == 3;
      const bool redraws = turn_ % 4 == 1;
      if (redraws) {
        redrawSome(shareRedrawn_, target, random, block, proposed);
      } else {
        const float stride =
            isShort ? stride_ / static_cast<float>(4 << turn_ / 4 % 4 * 2) : stride_;
        nudgeAll(stride, target, random, block, proposed);
      }
      const Lanes found = scoresOf(context.outcomesAt(proposed.block(0)), target.guide);
      Flags taken;
      for (int lane = 0; lane < kBlockWidth; ++lane) {
        taken[lane] = found[lane] >= target.level ? 1 : 0;
        if (taken[lane] != 0) scores[lane] = found[lane];
      }
      takeWhere(taken, proposed, block);
      const float rate = std::accumulate(taken.begin(), taken.end(), 0.0F) / kBlockWidth;
      float& tuned = redraws ? shareRedrawn_ : stride_;
      if (!isShort) tuned = std::min(std::max(tuned * (0.4F + 2 * rate), 1e-6F), 1.0F);
    }
  }

 private:
  float stride_ = 0.5F;
  float shareRedrawn_ = 0.25F;
  int turn_ = 0;
};

struct Population {
  Points points;
  std::vector<float> scores;
  std::vector<Chains> chains;

  explicit Population(Points start)
      : points(std::move(start)), scores(points.size(), kInfinity), chains(points.blocks()) {}

  void keep(const std::vector<size_t>& chosen) {
    const std::vector<float> before = scores;
    points = points.select(chosen);
    for (size_t at = 0; at < chosen.size(); ++at) scores[at] = before[chosen[at]];
  }

  void move(int steps, const Target& target, Context& context) {
    const Stream stream = context.newStream();
    context.forEach(points.blocks(), [&](size_t block) {
      BlockRandom random(stream, block);
      chains[block].run(steps, target, random, points.block(block), &scores[block * kBlockWidth],
                        context);
    });
  }
};

constexpr size_t kSampleSize = 8192;

// Whole blocks of as many points as cost that much, where a point costs its inputs and a bit more.
size_t pointsFor(size_t cost, int dimensions) {
  return cost / (dimensions + 8) / kBlockWidth * kBlockWidth;
}

size_t populationSize(int dimensions) {
  return std::min(pointsFor(1 << 18, dimensions), kSampleSize);
}

Sample noHits(const Context& context) { return {Points(context.dimensions(), 0), 0}; }

// ---- By widening, and by leaning ----------------------------------------------------------------

// Of a scout that hits, only its number and its reach are kept, as there may be a million.
struct Scouts {
  uint64_t sent = 0;
  std::vector<uint64_t> numbers;
  std::vector<float> reaches;

  void send(size_t count, const Path& path, float stage, Stream stream, Context& context) {
    const size_t blocksPerPart = 64;
    std::vector<Scouts> parts(divideRoundingUp(count, blocksPerPart * kBlockWidth));
    context.forEach(parts.size(), [&](size_t part) {
      Points points(context.dimensions(), kBlockWidth);
      const size_t first = part * blocksPerPart;
      for (size_t block = first; block < first + blocksPerPart; ++block) {
        path.draw(stage, {stream, block}, points);
        const Outcomes outcomes = context.outcomesAt(points.block(0));
        const Lanes found = path.reachesOf(points.block(0), points.dimensions());
        for (int lane = 0; lane < kBlockWidth; ++lane) {
          if (outcomes.hits[lane] == 0) continue;
          parts[part].numbers.push_back(block * kBlockWidth + lane);
          parts[part].reaches.push_back(found[lane]);
        }
      }
    });
    sent = parts.size() * blocksPerPart * kBlockWidth;
    for (const Scouts& part : parts) {
      append(numbers, part.numbers);
      append(reaches, part.reaches);
    }
  }

  Points drawAgain(const std::vector<size_t>& chosen, const Path& path, float stage, Stream stream,
                   const Context& context) const {
    Points points(context.dimensions(), chosen.size());
    context.forEach(points.blocks(), [&](size_t block) {
      for (size_t at = block * kBlockWidth; at < (block + 1) * kBlockWidth; ++at) {
        Generators<1> random(stream, numbers[chosen[at]]);
        for (int dimension = 0; dimension < points.dimensions(); ++dimension) {
          float& score = points.at(at, dimension);
          random.normals(&score);
          score = score * path.deviationAt(stage) + path.meanAt(stage, dimension);
        }
      }
    });
    return points;
  }
};

// Hits at one stage, weighted to stand for hits at an earlier one.
struct Narrowing {
  float stage;
  std::vector<float> weights;
  float logFactor;  // what the probability of a hit is multiplied by
};

Narrowing narrow(const std::vector<float>& reaches, const Path& path, int dimensions, float from,
                 float to) {
  const float slope = path.slope(from, to);
  const float nearest = *std::min_element(reaches.begin(), reaches.end());
  std::vector<float> weights = reaches;
  for (float& weight : weights) weight = slope * (weight - nearest);
  weights = exponentialsOf(std::move(weights));
  const float logFactor = path.offset(from, to, dimensions) + slope * nearest +
                          log(static_cast<float>(meanOf(weights)));
  return {to, std::move(weights), logFactor};
}

// As far as leaves an effective sample of 70% of the hits, or of a whole population.
Narrowing nextNarrowing(const std::vector<float>& reaches, const Path& path, int dimensions,
                        float from) {
  const double wanted = std::min(0.7 * static_cast<double>(reaches.size()),
                                 static_cast<double>(populationSize(dimensions)));
  const auto willDo = [&](float to) {
    return effectiveSize(narrow(reaches, path, dimensions, from, to).weights) >= wanted;
  };
  // A few hits say little of the spread of many, so they go no farther than many could.
  const bool areFew = reaches.size() < populationSize(dimensions) / 4;
  float tooFar = 1;
  float to = areFew ? from : willDo(1) ? 1 : std::max(0.99F * from, 1.0F);
  for (int halving = 0; !areFew && to > 1 && halving < 7; ++halving) {
    const float middle = (tooFar + to) / 2;
    (willDo(middle) ? to : tooFar) = middle;
  }
  return narrow(reaches, path, dimensions, from, to);
}

// Sends that many scouts at that stage, and brings those that hit back along the path.
Sample along(const Path& path, float stage, size_t count, Context& context) {
  const int dimensions = context.dimensions();
  const Stream stream = context.newStream();
  Scouts scouts;
  scouts.send(count, path, stage, stream, context);
  if (scouts.numbers.empty()) return noHits(context);

  Narrowing step = nextNarrowing(scouts.reaches, path, dimensions, stage);
  Population population(
      scouts.drawAgain(resample(step.weights, populationSize(dimensions), context.newStream()),
                       path, stage, stream, context));
  float logProbability = step.logFactor + log(static_cast<float>(scouts.numbers.size()) /
                                              static_cast<float>(scouts.sent));
  population.move(scouts.numbers.size() < population.points.size() ? 48 : 8,
                  hitsAt(path, step.stage), context);
  while (step.stage > 1) {
    const std::vector<float> reaches = context.ofEachPoint(population.points, [&](size_t block) {
      return path.reachesOf(population.points.block(block), dimensions);
    });
    step = nextNarrowing(reaches, path, dimensions, step.stage);
    logProbability += step.logFactor;
    population.keep(resample(step.weights, population.points.size(), context.newStream()));
    population.move(8, hitsAt(path, step.stage), context);
  }
  return {population.points, boundedExp(logProbability)};
}

// From the least lean at which scouts hit. More could reach a less likely way to hit too.
Sample byLeaning(const Point& lean, Context& context) {
  const size_t scouts = 4096;
  float shift = 0.25F;
  for (int tries = 0; tries < 17; ++tries) {  // to 9 deviations
    Sample sample = along({lean}, 1 + shift, scouts, context);
    if (sample.hits.size() > 0) return sample;
    shift *= 1.25F;
  }
  return noHits(context);
}

// Each group by itself either way, and all inputs together. Where two of those find nothing, the
// two at once.
void leanEveryWay(std::vector<Group> groups, Context& context,
                  const std::function<void(const Sample&)>& add) {
  const size_t dimensions = context.dimensions();
  if (dimensions > 2 && (groups.empty() || groups[0].size() < dimensions)) {
    groups.emplace_back(dimensions);
    std::iota(groups.back().begin(), groups.back().end(), 0);
  }
  std::vector<Point> fruitless;
  for (size_t at = 0; at < 2 * groups.size(); ++at) {
    Point lean(dimensions);
    for (const int dimension : groups[at / 2]) lean[dimension] = at % 2 == 0 ? 1 : -1;
    const Sample sample = byLeaning(lean, context);
    add(sample);
    if (sample.hits.size() == 0 && groups[at / 2].size() < dimensions && fruitless.size() < 8)
      fruitless.push_back(lean);
  }
  for (size_t one = 0; one < fruitless.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      Point both = fruitless[one];
      for (size_t at = 0; at < dimensions; ++at) both[at] += fruitless[other][at];
      if (lengthOf(both) > 0) add(byLeaning(both, context));
    }
  }
}

// Like inputs trade places wherever that leaves a hit, which no small step could do.
void shuffle(Points& hits, const Group& group, Context& context) {
  const Stream stream = context.newStream();
  context.forEach(hits.blocks(), [&](size_t block) {
    BlockRandom random(stream, block);
    Points proposed(hits.dimensions(), kBlockWidth);
    std::copy_n(hits.block(block), hits.dimensions() * kBlockWidth, proposed.block(0));
    for (size_t at = group.size(); at > 1; --at) {
      const Flags words = random.words();
      for (int lane = 0; lane < kBlockWidth; ++lane)
        std::swap(proposed.at(lane, group[at - 1]), proposed.at(lane, group[words[lane] % at]));
    }
    takeWhere(context.outcomesAt(proposed.block(0)).hits, proposed, hits.block(block));
  });
}

// ---- By the value -------------------------------------------------------------------------------

// The score that a quarter of the points reach, or else the next above the worst. With all of them
// alike there is no way forward, and only a hit will do.
float nextLevel(std::vector<float> scores) {
  std::sort(scores.begin(), scores.end());
  const auto better = std::upper_bound(scores.begin(), scores.end(), scores.front());
  return better == scores.end() ? kInfinity : std::max(*better, scores[scores.size() * 3 / 4]);
}

// It gives up where whatever it found would be less likely than `negligible`.
Sample byValue(Guide guide, double negligible, Context& context) {
  const int dimensions = context.dimensions();
  Population population(
      Points(dimensions, populationSize(dimensions) / kBlockWidth / 2 * kBlockWidth));
  const Stream stream = context.newStream();
  population.scores = context.ofEachPoint(population.points, [&](size_t block) -> Lanes {
    BlockRandom(stream, block).normals(population.points.block(block), dimensions);
    return scoresOf(context.outcomesAt(population.points.block(block)), guide);
  });

  const int mostLevels = 100;
  double probability = 1;
  for (int levels = 1;; ++levels) {
    const bool isLast = probability < negligible || levels == mostLevels;
    const float level = isLast ? kInfinity : nextLevel(population.scores);
    std::vector<float> passes = population.scores;
    for (float& score : passes) score = score >= level ? 1 : 0;
    probability *= meanOf(passes);
    if (probability == 0) return noHits(context);
    population.keep(resample(passes, passes.size(), context.newStream()));
    population.move(12, {{}, 1, guide, level}, context);
    if (level == kInfinity) return {population.points, probability};
  }
}

}  // namespace

void moveBetweenRegions(Points& hits, const Mixture& mixture, Context& context) {
  const std::vector<float> floats = tabulate(mixture);
  const MixtureTable table = tableIn(floats, hits.dimensions());
  const Stream stream = context.newStream();
  context.forEach(hits.blocks(), [&](size_t block) {
    BlockRandom random(stream, block);
    Points proposed(hits.dimensions(), kBlockWidth);
    Lanes weights = weightsOf(table, hits.block(block));
    for (int step = 0; step < 16; ++step) {
      random.drawFrom(table, proposed.block(0));
      const Lanes found = weightsOf(table, proposed.block(0));
      const Lanes chances = random.uniforms();
      Flags taken = context.outcomesAt(proposed.block(0)).hits;
      for (int lane = 0; lane < kBlockWidth; ++lane) {
        if (chances[lane] * weights[lane] >= found[lane]) taken[lane] = 0;
        if (taken[lane] != 0) weights[lane] = found[lane];
      }
      takeWhere(taken, proposed, hits.block(block));
    }
  });
}

// A route counts for as much as the probability that it found, so one that missed the likeliest
// region counts for little.
Sample explore(const std::vector<Group>& groups, Context& context) {
  Sample all = noHits(context);
  std::vector<float> weights;
  const auto add = [&](const Sample& route) {
    all.probability = std::max(all.probability, route.probability);
    all.hits.append(route.hits);
    weights.resize(all.hits.size(), static_cast<float>(route.probability));
  };
  for (const float deviation : kWidenings)
    add(along({}, deviation, pointsFor(1 << 25, context.dimensions()), context));
  leanEveryWay(groups, context, add);
  for (const Guide guide : {Guide::HighValue, Guide::LowValue, Guide::ValueNearZero}) {
    add(byValue(guide, std::max(all.probability / 100, 1e-30), context));
  }
  if (weights.empty()) return all;

  Population population(all.hits.select(resample(weights, kSampleSize, context.newStream())));
  for (const Group& group : groups) shuffle(population.points, group, context);
  population.move(24, hitsAt({}, 1), context);
  return {population.points, all.probability};
}

}  // namespace importance
}  // namespace mc
