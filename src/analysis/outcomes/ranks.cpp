#include "ranks.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "../../util/failure.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kKeyBits = 32;

// What is known so far of one value sought: its window, whose keys count as equal to it.
struct Target {
  uint64_t rank;
  uint32_t start;
  std::vector<Standing> replicates;
};

// Takes as many new bits as there are counters for.
RankReducer reducerFor(const std::vector<Target>& targets, int unknownBits) {
  RankReducer reducer = {};
  std::fill_n(reducer.starts, RankReducer::kMaxWindows, uint32_t{RankReducer::kUnused});
  for (const Target& target : targets) {
    if (std::count(reducer.starts, reducer.starts + reducer.windows, target.start) == 0) {
      reducer.starts[reducer.windows++] = target.start;
    }
  }
  while (reducer.newBits < unknownBits && 2 * reducer.counterCount() <= kMaxCounters) {
    ++reducer.newBits;
  }
  reducer.knownMask = static_cast<uint32_t>(~uint64_t{0} << unknownBits);
  reducer.bitsLeft = unknownBits - reducer.newBits;
  return reducer;
}

RankReducer firstReducer() { return reducerFor({Target{}}, kKeyBits); }

uint64_t sumOf(const Counters& counters, size_t first, size_t count) {
  return std::accumulate(&counters.at(first), &counters.at(first) + count, uint64_t{0});
}

// Moves the target into the part of its window that holds its rank.
void narrow(Target& target, const RankReducer& reducer, const std::vector<Counters>& counters) {
  const auto window =
      std::find(reducer.starts, reducer.starts + reducer.windows, target.start) - reducer.starts;
  const size_t size = size_t{1} << reducer.newBits;
  const size_t first = window * size;
  uint64_t reached = 0;
  for (size_t at = 0; at < counters.size(); ++at) {
    if (sumOf(counters[at], first, size) != target.replicates[at].equal) {
      fail("the same trials gave other values when made again: outcome() may use only its inputs");
    }
    reached += target.replicates[at].below;
  }

  uint32_t part = 0;
  for (;; ++part) {
    for (const Counters& replicate : counters) reached += replicate[first + part];
    if (reached >= target.rank) break;
  }
  target.start |= part << reducer.bitsLeft;
  for (size_t at = 0; at < counters.size(); ++at) {
    target.replicates[at].below += sumOf(counters[at], first, part);
    target.replicates[at].equal = counters[at][first + part];
  }
}

// The first pass's last counter is for keys beyond infinity's.
uint64_t valuesIn(const Counters& counters) { return sumOf(counters, 0, counters.size() - 1); }

}  // namespace

RankSearch::RankSearch(CountKeys countKeys)
    : countKeys_(std::move(countKeys)), firstCounters_(countKeys_(firstReducer())) {}

uint64_t RankSearch::valueCount() const {
  uint64_t count = 0;
  for (const Counters& counters : firstCounters_) count += valuesIn(counters);
  return count;
}

std::vector<Ranked> RankSearch::find(const std::vector<uint64_t>& ranks) const {
  if (ranks.size() > RankReducer::kMaxWindows) fail("too many ranks for one search");
  std::vector<Standing> atFirst;
  atFirst.reserve(firstCounters_.size());
  for (const Counters& counters : firstCounters_) {
    const uint64_t values = valuesIn(counters);
    atFirst.push_back({0, values + counters.back(), values});
  }

  const uint64_t count = valueCount();
  RankReducer reducer = firstReducer();
  std::vector<Target> targets;
  for (const uint64_t rank : ranks) {
    if (rank < 1 || rank > count) fail("no rank %" PRIu64 " among %" PRIu64, rank, count);
    targets.push_back({rank, 0, atFirst});
    narrow(targets.back(), reducer, firstCounters_);
  }
  while (reducer.bitsLeft > 0 && !targets.empty()) {
    reducer = reducerFor(targets, reducer.bitsLeft);
    const std::vector<Counters> counters = countKeys_(reducer);
    for (Target& target : targets) narrow(target, reducer, counters);
  }

  std::vector<Ranked> found;
  found.reserve(targets.size());
  for (const Target& target : targets)
    found.push_back({valueOfKey(target.start), target.replicates});
  return found;
}

}  // namespace outcomes
}  // namespace mc
