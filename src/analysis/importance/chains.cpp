#include "chains.h"

#include <algorithm>
#include <numeric>

namespace mc {
namespace importance {
namespace {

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
void nudgeAll(float stride, float deviation, BlockRandom& random, const float* block,
              Points& proposed) {
  float* to = proposed.block(0);
  random.normals(to, proposed.dimensions());
  const float kept = sqrt(1 - stride * stride);
  for (int at = 0; at < proposed.dimensions() * kBlockWidth; ++at) {
    to[at] = kept * block[at] + stride * deviation * to[at];
  }
}

// This frees the inputs that do not matter, however narrowly the others are held.
void redrawSome(float share, float deviation, BlockRandom& random, const float* block,
                Points& proposed) {
  Lanes choices = {};
  for (int dimension = 0; dimension < proposed.dimensions(); ++dimension) {
    if (dimension % kBlockWidth == 0) choices = random.uniforms();
    float* row = &proposed.at(0, dimension);
    if (choices[dimension % kBlockWidth] < share) {
      random.normals(row, 1);
      for (int lane = 0; lane < kBlockWidth; ++lane) row[lane] *= deviation;
    } else {
      std::copy_n(block + ptrdiff_t{dimension} * kBlockWidth, kBlockWidth, row);
    }
  }
}

}  // namespace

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

void Chains::run(int steps, Target target, BlockRandom& random, float* block, float* scores,
                 Context& context) {
  Points proposed(context.dimensions(), kBlockWidth);
  for (int step = 0; step < steps; ++step, ++turn_) {
    // The short strides are for any small region, where the block's usual one would never land.
    const bool isShort = turn_ % 4 == 3;
    const bool redraws = turn_ % 4 == 1;
    if (redraws) {
      redrawSome(shareRedrawn_, target.deviation, random, block, proposed);
    } else {
      const float stride = isShort ? stride_ / static_cast<float>(4 << turn_ / 4 % 4 * 2) : stride_;
      nudgeAll(stride, target.deviation, random, block, proposed);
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

void Population::keep(const std::vector<size_t>& chosen) {
  const std::vector<float> before = scores;
  points = points.select(chosen);
  for (size_t at = 0; at < chosen.size(); ++at) scores[at] = before[chosen[at]];
}

void Population::move(int steps, Target target, Context& context) {
  const Stream stream = context.newStream();
  context.forEach(points.blocks(), [&](size_t block) {
    BlockRandom random(stream, block);
    chains[block].run(steps, target, random, points.block(block), &scores[block * kBlockWidth],
                      context);
  });
}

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

}  // namespace importance
}  // namespace mc
