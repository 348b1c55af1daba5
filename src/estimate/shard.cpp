#include "shard.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <fstream>

#include "../study/files.h"
#include "../study/text.h"
#include "goal.h"

namespace mc {
namespace {

constexpr uint64_t kFirstMilestone = 1024;

// A line with no end was cut short.
std::vector<std::string> wholeLinesOf(const std::string& path) {
  std::ifstream file(path.c_str());
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line) && !file.eof();) lines.push_back(line);
  return lines;
}

// The parsers fail on anything that this shard cannot have written.
Tally parseHeading(const std::string& line, Range trials) {
  const std::vector<std::string> words = split(line, ' ');
  if (words.size() < 5) fail("no processor");
  parseWhole("FIRST", words[0], trials.begin, trials.begin);
  parseWhole("END", words[1], trials.end, trials.end);
  const uint64_t reached = parseWhole("REACHED", words[2], trials.begin, trials.end);
  return {reached, NAN, {parseWhole("HITS", words[3], 0, reached - trials.begin)}};
}

Tally parseTallyAfter(const Tally& earlier, const std::string& line, uint64_t end) {
  const std::vector<std::string> words = split(line, ' ');
  if (words.size() != 2 + earlier.hits.size()) fail("not a count for each replicate");
  Tally tally = {parseWhole("REACHED", words[0], earlier.reached + 1, end),
                 words[1] == "-" ? NAN : parseReal("SECONDS", words[1]),
                 {}};
  for (const uint64_t before : earlier.hits) {
    const uint64_t most = before + (tally.reached - earlier.reached);
    tally.hits.push_back(parseWhole("HITS", words[2 + tally.hits.size()], before, most));
  }
  return tally;
}

std::vector<Tally> parseShard(const std::vector<std::string>& lines, Range trials,
                              const Tally& start) {
  const Tally heading = parseHeading(lines.at(0), trials);
  std::vector<Tally> tallies = {start};
  for (size_t line = 1; line < lines.size(); ++line) {
    tallies.push_back(parseTallyAfter(tallies.back(), lines[line], trials.end));
  }
  const Tally& last = tallies.back();
  if (last.reached == heading.reached && sumOf(last.hits) == heading.hits[0]) return tallies;
  if (start.hits.size() > 1) fail("the replicates do not add up");
  return {start, heading};  // with one replicate, the first line is all that an answer needs
}

}  // namespace

uint64_t nextMilestone(uint64_t reached) {
  return std::max(kFirstMilestone, 2 * powerOfTwoWithin(reached));
}

bool isMilestone(uint64_t trial) { return trial > 0 && nextMilestone(trial - 1) == trial; }

Shard::Shard(std::string path, Range trials, Method method)
    : path_(std::move(path)), trials_(trials) {
  const Tally start = {trials.begin, 0, Hits(rulesOf(method).replicates)};
  try {
    tallies_ = parseShard(wholeLinesOf(path_ + ".txt"), trials, start);
  } catch (const std::exception&) {
    tallies_ = {start};
  }
}

void Shard::add(const Tally& slice) {
  const Tally further = joined(tally(), slice);
  if (tallies_.size() > 1 && !isMilestone(tally().reached)) tallies_.pop_back();
  tallies_.push_back(further);
}

void Shard::save(const std::string& processor) const {
  std::string text = format("%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s\n", trials_.begin,
                            trials_.end, tally().reached, sumOf(tally().hits), processor.c_str());
  for (size_t line = 1; line < tallies_.size(); ++line) {
    const Tally& each = tallies_[line];
    text += format("%" PRIu64 " ", each.reached) +
            (std::isnan(each.seconds) ? "-" : format("%.6f", each.seconds)) + " " +
            wordsOf(each.hits) + "\n";
  }
  replaceFile(path_ + ".txt", text);
  std::remove((path_ + ".failed").c_str());
}

std::string Shard::failedCheck() const {
  const std::vector<std::string> lines = wholeLinesOf(path_ + ".failed");
  return lines.empty() ? "" : lines[0];
}

void Shard::recordFailedCheck(const std::string& cause) const {
  replaceFile(path_ + ".failed", cause + "\n");
}

ShardLock::ShardLock(const Shard& shard) {
  std::string path = shard.path() + ".lock";
  path.insert(path.rfind('/') + 1, ".");
  file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0) fail("cannot write %s: %s", path.c_str(), std::strerror(errno));
  takenByAnother_ = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

ShardLock::~ShardLock() { close(file_); }

}  // namespace mc
