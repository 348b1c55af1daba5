#include "ranks.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "../study/failure.h"

namespace mc {
namespace outcomes {
namespace {

constexpr int kKeyBits = 32;

// What is known so far of one value sought.
struct Target {
  uint32_t start;  // its window
  uint64_t rank;   // among the keys in that window
  uint64_t keys;   // how many those are
};

// Takes as many new bits as there are counters for.
RankPass passOver(const std::vector<Target>& targets, int unknownBits) {
  RankPass pass = {};
  std::fill_n(pass.starts, RankPass::kMaxWindows, uint32_t{RankPass::kUnused});
  for (const Target& target : targets) {
    if (std::count(pass.starts, pass.starts + pass.windows, target.start) == 0) {
      pass.starts[pass.windows++] = target.start;
    }
  }
  while (pass.newBits < unknownBits && 2 * pass.counterCount() <= kMaxCounters) {
    ++pass.newBits;
  }
  pass.knownMask = static_cast<uint32_t>(~uint64_t{0} << unknownBits);
  pass.bitsLeft = unknownBits - pass.newBits;
  return pass;
}

RankPass firstPass() { return passOver({Target{}}, kKeyBits); }

uint64_t sumOf(const uint64_t* counters, size_t count) {
  return std::accumulate(counters, counters + count, uint64_t{0});
}

Target narrowed(Target target, const RankPass& pass, const std::vector<uint64_t>& counters) {
  const size_t size = size_t{1} << pass.newBits;
  const auto window =
      std::find(pass.starts, pass.starts + pass.windows, target.start) - pass.starts;
  const uint64_t* counts = &counters.at(window * size);
  if (sumOf(counts, size) != target.keys) {
    fail("the same trials gave other values when made again: outcome() may use only its inputs");
  }
  uint32_t next = 0;
  for (; target.rank > counts[next]; ++next) target.rank -= counts[next];
  return {target.start | next << pass.bitsLeft, target.rank, counts[next]};
}

}  // namespace

RankSearch::RankSearch(CountKeys countKeys)
    : countKeys_(std::move(countKeys)), firstCounters_(countKeys_(firstPass())) {}

// The last counter is for keys beyond infinity's.
uint64_t RankSearch::valueCount() const {
  return sumOf(firstCounters_.data(), firstCounters_.size() - 1);
}

std::vector<float> RankSearch::valuesAt(const std::vector<uint64_t>& ranks) const {
  if (ranks.size() > RankPass::kMaxWindows) fail("too many ranks for one search");
  const uint64_t values = valueCount();
  RankPass pass = firstPass();
  std::vector<Target> targets;
  for (const uint64_t rank : ranks) {
    if (rank < 1 || rank > values) fail("no rank %" PRIu64 " among %" PRIu64, rank, values);
    targets.push_back(narrowed({0, rank, values + firstCounters_.back()}, pass, firstCounters_));
  }
  while (pass.bitsLeft > 0 && !targets.empty()) {
    pass = passOver(targets, pass.bitsLeft);
    const std::vector<uint64_t> counters = countKeys_(pass);
    for (Target& target : targets) target = narrowed(target, pass, counters);
  }

  std::vector<float> found;
  found.reserve(targets.size());
  for (const Target& target : targets) found.push_back(valueOfKey(target.start) + 0.0F);  // no -0
  return found;
}

}  // namespace outcomes
}  // namespace mc
