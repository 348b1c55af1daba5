#include "plan.h"

#include <stdexcept>

#include "../../params.h"
#include "../study/text.h"

namespace mc {
namespace {

void appendTotals(const Shard& shard, std::vector<Tally>& totals) {
  const Tally before = totals.back();
  for (const Tally& tally : shard.tallies()) {
    if (!isMilestone(totals.back().reached) || totals.back().reached == tally.reached) {
      totals.pop_back();
    }
    totals.push_back(joined(before, tally));
  }
}

void requireNoFailedCheck(const Shard& shard, const std::string& name) {
  const std::string cause = shard.failedCheck();
  if (!cause.empty()) fail("no total, for %s failed its check on %s", name.c_str(), cause.c_str());
}

}  // namespace

// Plain's files keep the names that they had when it was the only method.
std::string Plan::pathOf(const std::string& name) const {
  return runFolder + "/shards/" +
         (method == Method::Plain ? "" : nameOf(method) + std::string("-")) + name;
}

Shard Plan::shard(uint64_t number) const {
  return {pathOf(std::to_string(number)), shareOf({0, trials}, number - 1, shards), method};
}

Shard Plan::openShard() const { return {pathOf("open"), {trials, kMaxTrials}, method}; }

std::vector<uint64_t> Plan::missingShards() const {
  std::vector<uint64_t> missing;
  for (uint64_t number = 1; number <= shards; ++number) {
    if (shard(number).left().size() > 0) missing.push_back(number);
  }
  return missing;
}

std::vector<Tally> Plan::fixedTotals() const {
  const std::vector<uint64_t> missing = missingShards();
  for (const uint64_t number : missing) {
    requireNoFailedCheck(shard(number), "shard " + std::to_string(number));
  }
  if (!missing.empty()) {
    // Not through fail(), whose message has a limit: there may be thousands.
    throw std::runtime_error(format("no total, for these of the %" PRIu64
                                    " shards are missing or unfinished: ",
                                    shards) +
                             wordsOf(missing) +
                             format(". `make estimate RUN=%s` counts only what is missing.",
                                    runFolder.substr(runFolder.rfind('/') + 1).c_str()));
  }

  std::vector<Tally> totals = {{0, 0, Hits(rulesOf(method).replicates)}};
  for (uint64_t number = 1; number <= shards; ++number) appendTotals(shard(number), totals);
  return totals;
}

std::vector<Tally> Plan::allTotals() const {
  std::vector<Tally> totals = fixedTotals();
  if (!hasGoal()) return totals;
  requireNoFailedCheck(openShard(), "the count");
  appendTotals(openShard(), totals);
  return totals;
}

void requirePlausibleShard(const Shard& shard, Method method, const Expectation& expected) {
  if (method != Method::Plain) return;
  const Tally alone = {shard.trials().size(), 0, shard.tally().hits};
  requireNearReference(shard.path() + ".txt has", method, alone, expected);
}

}  // namespace mc
