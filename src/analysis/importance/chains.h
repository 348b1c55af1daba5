// Markov chains, which move points about without changing their distribution.
#pragma once

#include <limits>

#include "points.h"

namespace mc {
namespace importance {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

enum class Guide { HitAlone, HighValue, LowValue, ValueNearZero };

// A hit has the best score of all, and a miss with no value the worst.
Lanes scoresOf(const Outcomes& outcomes, Guide guide);

// Normals of that deviation, given a score of at least that level.
struct Target {
  float deviation;
  Guide guide;
  float level;
};

inline Target hitsAt(float deviation) { return {deviation, Guide::HitAlone, kInfinity}; }

// A block's chains. Every proposal keeps the normal distribution, so it is taken if its score will
// do. They are tuned so that about 30% are.
class Chains {
 public:
  void run(int steps, Target target, BlockRandom& random, float* block, float* scores,
           Context& context);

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

  void keep(const std::vector<size_t>& chosen);
  void move(int steps, Target target, Context& context);
};

// Metropolis-Hastings steps that propose fresh draws from the mixture. They jump between regions,
// and so put the regions' shares right. A hit that the mixture neglects stays where it is.
void moveBetweenRegions(Points& hits, const Mixture& mixture, Context& context);

}  // namespace importance
}  // namespace mc
