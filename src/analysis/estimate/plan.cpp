#include "plan.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "../../../params.h"
#include "../../scenario/reference.h"
#include "../../util/files.h"
#include "../../util/text.h"
#include "../importance/findings.h"

namespace mc {
namespace {

constexpr uint64_t kFirstMilestone = 1024;

bool isMilestone(uint64_t trial) { return trial > 0 && nextMilestone(trial - 1) == trial; }

// All that decides which trials hit, as the end of a shard's first line.
std::string studyOf(const Row& facts, Method method) {
  const Strings keys = {"scenario", "ranges", "correlations", "measured_data", "seed", "source"};
  return " study=" + digestOf(settingOf(facts.restrictedTo(keys)) + method.name);
}

// The parsers fail on anything that this shard cannot have written.
Totals parseHeading(const std::string& line, Range trials) {
  const Strings words = split(line, " ");
  if (words.size() < 5) fail("no processor");
  parseWhole("FIRST", words[0], trials.begin, trials.begin);
  parseWhole("END", words[1], trials.end, trials.end);
  const uint64_t reached = parseWhole("REACHED", words[2], trials.begin, trials.end);
  return {reached, kNotKnown, {parseWhole("HITS", words[3], 0, reached - trials.begin), 0, 0}, {}};
}

Totals parseLineAfter(const Totals& earlier, std::string line) {
  const size_t ofHits = earlier.countersOf(kHit).size();
  if (split(line, " ").size() == 2 + ofHits)  // older releases counted no accidents
    line += ' ' + wordsOf(std::vector<uint64_t>(earlier.counters.size() - ofHits));
  Totals later = parseTotals(line, earlier);
  if (later.reached <= earlier.reached) fail("it goes backwards");
  for (size_t replicate = 0; replicate < later.counters.size(); ++replicate) {
    const uint64_t newHits = later.counters[replicate] - earlier.counters[replicate];
    if (newHits > later.reached - earlier.reached) fail("more hits than trials");
  }
  return later;
}

std::vector<Totals> parseShard(const Strings& lines, Range trials, const Totals& start) {
  const Totals heading = parseHeading(lines.at(0), trials);
  std::vector<Totals> history = {start};
  for (size_t line = 1; line < lines.size(); ++line) {
    history.push_back(parseLineAfter(history.back(), lines[line]));
  }
  const HitCount last = history.back().hitCount();
  if (last.trials() == heading.reached && last.hits() == heading.counters[0]) return history;
  if (!last.isBinomial()) fail("the replicates do not add up");
  return {start, heading};  // with one replicate, the first line is all that an answer needs
}

void appendTotals(const Shard& shard, std::vector<Totals>& totals) {
  const Totals before = totals.back();
  for (const Totals& own : shard.history()) {
    if (!isMilestone(totals.back().reached) || totals.back().reached == own.reached) {
      totals.pop_back();
    }
    totals.push_back(totalOf({before, own}));
  }
}

void requireNoFailedCheck(const Shard& shard, const std::string& name) {
  const std::string cause = shard.failedCheck();
  if (!cause.empty()) fail("no total, for %s failed its check on %s", name.c_str(), cause.c_str());
}

}  // namespace

uint64_t nextMilestone(uint64_t reached) {
  return std::max(kFirstMilestone, 2 * powerOfTwoWithin(reached));
}

Shard::Shard(std::string path, Range trials, Method method, const Row& facts)
    : path_(std::move(path)), trials_(trials), study_(studyOf(facts, method)) {
  const Strings lines = readLines(path_ + ".txt");
  const Totals start = emptyTotals(countingTask(method.counterCount(), trials));
  try {
    history_ = parseShard(lines, trials, start);
  } catch (const std::exception&) {
    history_ = {start};
    return;
  }
  // Older releases did not mark their shards, and their runs lack this fact.
  const bool needsMark = contains(lines[0], " study=") || facts["shards_name_study"] == "yes";
  if (!needsMark || endsWith(lines[0], study_)) return;
  fail(
      "%s.txt was counted for another run, with other inputs, code, seed or method. Move it away, "
      "and `make estimate` counts this run's own.",
      path_.c_str());
}

bool Shard::isBeingCounted() const {
  const int file = open(lockPath().c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool isLocked = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  close(file);
  return isLocked;
}

Totals& Shard::totalsToExtend() {
  if (history_.size() == 1 || isMilestone(totals().reached)) history_.push_back(totals());
  return history_.back();
}

void Shard::save(const std::string& processor) const {
  std::string text =
      wordsOf({trials_.begin, trials_.end, totals().reached, totals().hitCount().hits()}) + ' ' +
      processor + study_ + '\n';
  for (size_t line = 1; line < history_.size(); ++line) text += textOf(history_[line]) + '\n';
  replaceFile(path_ + ".txt", text);
  std::remove((path_ + ".failed").c_str());
}

// Plain's files keep the names that they had when it was the only method.
std::string Plan::pathOf(const std::string& name) const {
  const std::string prefix = method.name + std::string("-");
  return run.pathOf("shards/" + (prefix == "plain-" ? "" : prefix) + name);
}

HitCount Plan::countOf(const Totals& fromFirstTrial) const {
  HitCount count = method.hitCountOf(fromFirstTrial);
  // Importance sampling draws no strata, and its search measures the resolution anew.
  if (!method.isWeighted)
    count.allowFor(shiftByInputs(count, expectationIn(run.facts()), accuracyIn(run.facts())));
  if (count.trials() > 0) count.allowFor(method.hitCountOf(fromFirstTrial, kDoubtful).proportion());
  count.allowFor(2 * run.facts().number("hidden_overflow"));  // which is known only roughly
  return count;
}

Task Plan::task() const {
  if (!method.isWeighted) return countingTask(method.replicates, {0, kMaxTrials});
  return importance::weighingTask(importance::readFindings(run).mixture, {0, kMaxTrials});
}

std::vector<uint64_t> Plan::missingShards() const {
  std::vector<uint64_t> missing;
  for (uint64_t number = 1; number <= shards; ++number) {
    if (shard(number).left().size() > 0) missing.push_back(number);
  }
  return missing;
}

std::vector<Totals> Plan::fixedTotals() const {
  const std::vector<uint64_t> missing = missingShards();
  for (const uint64_t number : missing) {
    if (shard(number).isBeingCounted())
      fail("no total yet, for another command is counting shard %" PRIu64 " of run %s", number,
           run.name().c_str());
    requireNoFailedCheck(shard(number), "shard " + std::to_string(number));
  }
  if (!missing.empty()) {
    fail("no total, for these of the %" PRIu64
         " shards are missing or unfinished: %s. `make estimate RUN=%s` counts only what is "
         "missing.",
         shards, wordsOf(missing).c_str(), run.name().c_str());
  }

  std::vector<Totals> totals = {emptyTotals(countingTask(method.counterCount(), {0, trials}))};
  for (uint64_t number = 1; number <= shards; ++number) appendTotals(shard(number), totals);
  return totals;
}

std::vector<Totals> Plan::allTotals() const {
  std::vector<Totals> totals = fixedTotals();
  if (!hasGoal()) return totals;
  requireNoFailedCheck(openShard(), "the count");
  appendTotals(openShard(), totals);
  return totals;
}

void Plan::requirePlausibleShard(const Shard& shard) const {
  if (method.hasReplicates() || method.isWeighted) return;
  if (shard.totals().hitCount(kDoubtful).hits() > 0) return;  // the total tells of those
  requirePlausible({shard.totals().countersOf(kHit), shard.trials().size()},
                   expectationIn(run.facts()), "the check failed on " + shard.path() + ".txt: ");
}

}  // namespace mc
