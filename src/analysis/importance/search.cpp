#include "search.h"

#include <algorithm>
#include <numeric>

#include "../../util/stopwatch.h"
#include "../../util/text.h"

namespace mc {
namespace importance {
namespace {

struct Attempt {
  Points hits;
  Mixture mixture;  // without the wide part; empty if there is no hit
};

Attempt searchOnce(const std::vector<Group>& groups, Context& context) {
  Sample sample = explore(groups, context);
  if (sample.hits.size() == 0) return {sample.hits, {}};
  moveBetweenRegions(sample.hits, withWidePart(fitMixture(sample, context)), context);
  return {sample.hits, fitMixture(sample, context)};
}

// The share of `other`'s hits that `one` would draw 100 times too seldom, going by its own hits.
double shareMissedBy(const Attempt& one, const Attempt& other, const Context& context) {
  if (other.mixture.empty()) return 0;
  if (one.mixture.empty()) return 1;
  const Mixture mixture = withWidePart(one.mixture);
  std::vector<float> own = weightsOf(mixture, heldOutOf(one.hits), context);
  std::sort(own.begin(), own.end());
  const float tooHeavy = 100 * own[own.size() * 99 / 100];
  const std::vector<float> weights = weightsOf(mixture, other.hits, context);
  const auto missed = countIf(weights, [=](float weight) { return weight > tooHeavy; });
  return static_cast<double>(missed) / static_cast<double>(weights.size());
}

struct WeightedHits {
  Points points;
  std::vector<float> weights;
};

// Unlike the search's own hits these are independent, and their weights are exact.
WeightedHits drawHits(const Mixture& mixture, Context& context) {
  const size_t enoughHits = 1 << 16;
  const size_t blocksAtOnce = 512;
  const int mostRounds = 128;
  const std::vector<float> floats = tabulate(mixture);
  Points hits(context.dimensions(), 0);
  Points drawn(context.dimensions(), blocksAtOnce * kBlockWidth);
  std::vector<Outcomes> outcomes(blocksAtOnce);
  for (int round = 0; round < mostRounds && hits.size() < enoughHits; ++round) {
    const Stream stream = context.newStream();
    context.forEach(blocksAtOnce, [&](size_t block) {
      BlockRandom(stream, block).drawFrom(tableIn(floats, drawn.dimensions()), drawn.block(block));
      outcomes[block] = context.outcomesAt(drawn.block(block));
    });
    for (size_t point = 0; point < drawn.size(); ++point) {
      if (outcomes[point / kBlockWidth].hits[point % kBlockWidth] != 0) hits.append(drawn, point);
    }
  }
  return {hits, weightsOf(mixture, hits, context)};
}

// How far the inverse CDF's own rounding may move a score.
constexpr float kRoundingOfScore = 2e-7F;

struct Probe {
  const char* name;
  int position;
  bool isDiscrete;
};

// A block's inputs once each score has moved by its rounding, and so by at least a float. The
// directions are random, since one for all could cancel in a correlated input.
Points inputsAfterRounding(Points block, float sign, BlockRandom random, const Context& context) {
  for (int dimension = 0; dimension < block.dimensions(); ++dimension) {
    const Flags words = random.words();
    for (int lane = 0; lane < kBlockWidth; ++lane) {
      float& score = block.at(lane, dimension);
      const float step = kRoundingOfScore * std::max(1.0F, std::fabs(score));
      score += (words[lane] >> 31 != 0 ? sign : -sign) * step;
    }
  }
  return context.inputsAt(block.block(0));
}

// A block's inputs after a step: to the next float, or as far as the inverse CDF's own rounding.
Points inputsAfterAStep(Points block, float sign, const Context& context) {
  Points stepped = context.inputsAt(block.block(0));
  for (int at = 0; at < block.dimensions() * kBlockWidth; ++at)
    block.block(0)[at] += sign * kRoundingOfScore;
  const Points nudged = context.inputsAt(block.block(0));
  for (int at = 0; at < stepped.dimensions() * kBlockWidth; ++at) {
    float& value = stepped.block(0)[at];
    const float moved = nudged.block(0)[at];
    value = sign * (moved - value) > 0 ? moved : std::nextafter(value, sign * INFINITY);
  }
  return stepped;
}

// The share of hits that turn into misses when one input takes a step down, plus that for a step
// up, for each probe. A discrete input's values are exact, so it steps only where rounding picks
// another of them.
std::vector<double> sharesLostByAStep(const Points& hits, const std::vector<Probe>& probes,
                                      Context& context) {
  std::vector<std::vector<int>> lost(hits.blocks(), std::vector<int>(probes.size()));
  const Stream stream = context.newStream();
  context.forEach(hits.blocks(), [&](size_t block) {
    Points points(hits.dimensions(), kBlockWidth);
    std::copy_n(hits.block(block), hits.dimensions() * kBlockWidth, points.block(0));
    const Points inputs = context.inputsAt(points.block(0));
    for (const float sign : {-1.0F, 1.0F}) {
      const Points rounded = inputsAfterRounding(points, sign, {stream, block}, context);
      const Points next = inputsAfterAStep(points, sign, context);
      Points stepped = inputs;
      for (size_t at = 0; at < probes.size(); ++at) {
        const int position = probes[at].position;
        const Points& moved = probes[at].isDiscrete ? rounded : next;
        float* row = &stepped.at(0, position);
        std::copy_n(&moved.at(0, position), kBlockWidth, row);
        const Flags still = context.outcomesOf(stepped).hits;
        lost[block][at] += static_cast<int>(std::count(still.begin(), still.end(), 0));
        std::copy_n(&inputs.at(0, position), kBlockWidth, row);
      }
    }
  });
  std::vector<double> shares(probes.size());
  for (const std::vector<int>& own : lost) {
    for (size_t at = 0; at < own.size(); ++at)
      shares[at] += own[at] / static_cast<double>(hits.size());
  }
  return shares;
}

// The true edge lies anywhere within a step, so half of the step is in doubt.
void probeResolution(const Points& hits, const std::vector<ScenarioInput>& inputs, Context& context,
                     Findings& findings) {
  std::vector<Probe> probes;
  for (const ScenarioInput& input : inputs) {
    for (int element = 0; input.isRandom() && element < input.count; ++element) {
      probes.push_back({input.name, input.firstPosition + element, input.isDiscrete()});
    }
  }
  const std::vector<double> shares = sharesLostByAStep(hits, probes, context);
  if (shares.empty()) return;
  const double byChance =
      4.0 / static_cast<double>(hits.size());  // a few hits lie that near any edge
  findings.unresolved =
      std::max(std::accumulate(shares.begin(), shares.end(), 0.0) - byChance, 0.0) / 2;
  findings.coarsestInput =
      probes[std::max_element(shares.begin(), shares.end()) - shares.begin()].name;
}

}  // namespace

// A few inputs lean together often enough when they are widened.
std::vector<Group> groupsOf(const std::vector<ScenarioInput>& inputs) {
  const size_t fewest = 3;
  std::vector<Group> groups(inputs.size());
  int dimension = 0;
  for (const ScenarioInput& input : inputs) {
    const auto first = findIf(inputs, [&](const ScenarioInput& other) {
      return &other == &input ||
             (!input.isArray && !other.isArray && other.distribution == input.distribution);
    });
    for (int element = 0; input.isRandom() && element < input.count; ++element)
      groups[first - inputs.begin()].push_back(dimension++);
  }
  return only(groups, [&](const Group& group) { return group.size() >= fewest; });
}

Search search(const std::vector<ScenarioInput>& inputs, Context& context) {
  const Stopwatch stopwatch;
  const std::vector<Group> groups = groupsOf(inputs);
  const Attempt attempts[] = {searchOnce(groups, context), searchOnce(groups, context)};
  Search result = {};
  Findings& findings = result.findings;
  Points heldOut(context.dimensions(), 0);
  for (const Attempt& attempt : attempts) {
    append(findings.mixture, attempt.mixture);
    heldOut.append(heldOutOf(attempt.hits));
  }
  if (findings.mixture.empty()) {
    fail("the search found no hit in %" PRIu64
         " trials, so there is no estimate. That does not show that there is none: the event may "
         "be too narrow to find, or lie beyond what the inputs resolve. docs/rare-events.md says "
         "what helps.",
         context.trials());
  }
  findings.mixture = withWidePart(findings.mixture);
  findings.disagreement = std::max(shareMissedBy(attempts[0], attempts[1], context),
                                   shareMissedBy(attempts[1], attempts[0], context));
  findings.heldOut.resize(kWeightClasses);
  for (const float weight : weightsOf(findings.mixture, heldOut, context)) {
    ++findings.heldOut[weightClassOf(weight, 0)];
  }

  const size_t sampleSize = 1 << 14;
  const WeightedHits fresh = drawHits(findings.mixture, context);
  const bool hasFresh = fresh.points.size() > 0;
  const Points hits =
      hasFresh ? fresh.points.select(resample(fresh.weights, sampleSize, context.newStream()))
               : heldOut;
  result.hitsBehindShares =
      hasFresh ? 1 / (1 / effectiveSize(fresh.weights) + 1.0 / sampleSize) : 1;
  result.regions = findRegions(hits, context);
  probeResolution(hits, inputs, context, findings);
  findings.trials = context.trials();
  findings.seconds = stopwatch.seconds();
  return result;
}

}  // namespace importance
}  // namespace mc
