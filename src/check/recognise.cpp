// Which problem a program is meant to solve. Its answer is never evidence: a snowball with no
// radians gives the castle's probability.
#include "arrays.h"

namespace mc {
namespace {

struct Evidence {
  const Problem* problem;
  // Shares of the random inputs.
  double names;
  double inSource;
  double inTables;
  // Fixed inputs often have no name and no table, so they only break ties.
  int fixedFound;

  double ranges() const { return std::max(inSource, inTables); }
  double score() const { return names + inSource + 2 * inTables + 0.01 * fixedFound; }

  // One wrong range must not hide the scenario, and round numbers alone must not suggest one.
  bool isEnough() const { return ranges() >= 0.8 || (ranges() >= 0.6 && names >= 0.6); }
};

// How surely the source has the input's range, from 0 to 1: as its ends, or as its middle and
// reach.
double rangeInSource(const Input& input, const SourceText& source) {
  constexpr double kApart = 0.65;
  const double first = input.distribution.first;
  const double second = input.distribution.second;
  const auto pair = [&](double one, double other) {
    if (source.hasNeighbours(one, other)) return 1.0;
    return source.hasNumber(one) && source.hasNumber(other) ? kApart : 0;
  };
  if (input.distribution.shape != Shape::Uniform) return pair(first, second);
  // Years share their round numbers, so a number that is tied to the input's name settles it.
  const std::vector<double> lows = source.boundsOf(input.name, "min");
  const std::vector<double> highs = source.boundsOf(input.name, "max");
  if (!lows.empty() && !highs.empty()) {
    return std::count(lows.begin(), lows.end(), first) > 0 &&
                   std::count(highs.begin(), highs.end(), second) > 0
               ? 1
               : 0;
  }
  return std::max(pair(first, second), pair((first + second) / 2, (second - first) / 2));
}

Evidence evidenceFor(const Problem& problem, const SourceText& source,
                     const std::vector<InputTable>& tables) {
  Evidence evidence = {&problem, 0, 0, 0, 0};
  const auto random = countIf(problem.inputs, [](const Input& input) { return input.isRandom(); });
  std::vector<bool> isTaken(tables.size());
  for (const Input& input : problem.inputs) {
    if (!input.isRandom()) {
      evidence.fixedFound += source.hasNumber(input.distribution.first) ? 1 : -1;
      evidence.fixedFound += source.hasName(input.name) ? 1 : 0;
      continue;
    }
    const double share = 1 / static_cast<double>(random);
    evidence.names += source.hasName(input.name) ? share : 0;
    evidence.inSource += share * rangeInSource(input, source);
    for (size_t at = 0; at < isTaken.size(); ++at) {
      if (isTaken[at] || !tables[at].mayBeOf(input)) continue;
      isTaken[at] = true;
      evidence.inTables += share;
      break;
    }
  }
  return evidence;
}

}  // namespace

// Where the user named the scenario, it needs no evidence, and only its table is in question.
LikelyProblems likelyProblems(const std::vector<Problem>& problems, const SourceText& source,
                              const std::vector<InputTable>& tables, bool isNamed) {
  constexpr double kRounding = 1e-9;
  auto ranked =
      mapped(problems, [&](const Problem& one) { return evidenceFor(one, source, tables); });
  std::stable_sort(ranked.begin(), ranked.end(), [](const Evidence& one, const Evidence& other) {
    return one.score() > other.score() + kRounding;
  });
  LikelyProblems candidates = {{}, false};
  const Evidence& best = ranked.front();
  if (!isNamed && !best.isEnough()) return candidates;
  // Ranges that are written in some other way leave the choice of table less sure.
  const double doubt = best.ranges() < 1 - kRounding ? 0.25 : kRounding;
  for (const Evidence& each : ranked) {
    const double margin = each.problem->scenario == best.problem->scenario ? doubt : kRounding;
    if (each.inTables < best.inTables - kRounding || each.ranges() < best.ranges() - margin ||
        each.names < best.names - kRounding) {
      continue;
    }
    candidates.problems.push_back(*each.problem);
    candidates.isTied = candidates.isTied || (each.problem->scenario != best.problem->scenario &&
                                              each.score() >= best.score() - kRounding);
  }
  return candidates;
}

}  // namespace mc
