#include "rounds.h"

#include <algorithm>

#include "../../util/text.h"
#include "../row.h"

namespace mc {
namespace {

constexpr double kEnoughSeconds = 5;

// Rounds lie seconds apart. A rerun comes later, when the machine's load and warmth have moved on.
constexpr double kLeastSpread = 0.03;

}  // namespace

bool areEnough(const Table& rounds) {
  double seconds = 0;
  for (const Row& round : rounds) seconds += round.number("samples") * secondsOf(round);
  return rounds.size() >= kRounds || seconds >= kEnoughSeconds;
}

Row mergeRounds(Table rounds) {
  std::sort(rounds.begin(), rounds.end(),
            [](const Row& a, const Row& b) { return rateOf(a) < rateOf(b); });
  std::uint64_t samples = 0;
  for (const Row& round : rounds) samples += round.count("samples");
  Row merged = rounds[(rounds.size() - 1) / 2];
  const double across = (rateOf(rounds.back()) - rateOf(rounds.front())) / rateOf(merged);
  merged.set("spread", format("%.4f", std::max({across, merged.number("spread"), kLeastSpread})));
  merged.set("samples", std::to_string(samples));
  return merged;
}

}  // namespace mc
