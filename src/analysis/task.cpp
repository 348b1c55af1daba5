#include "task.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "../../params.h"
#include "../util/text.h"

namespace mc {
namespace {

template <typename Number>
void addEach(const std::vector<Number>& more, std::vector<Number>& totals) {
  totals.resize(more.size());
  for (size_t at = 0; at < more.size(); ++at) totals[at] += more[at];
}

}  // namespace

Batch batchOf(uint32_t replicate, Range trials) {
  const uint64_t piecesToFillAGpu = 1 << 14;
  const uint64_t mostGroups = 64;
  const uint64_t groups = divideRoundingUp(trials.size(), piecesToFillAGpu * kTrialsPerGroup);
  return {replicate, trials, std::min(groups, mostGroups) * kTrialsPerGroup};
}

std::string textOf(const Task& task) {
  const Batch& batch = task.batch;
  std::vector<uint64_t> numbers = {batch.replicate, batch.trials.begin, batch.trials.end,
                                   batch.pieceSize};
  for (const char byte : task.reducerBytes) numbers.push_back(static_cast<uint8_t>(byte));
  return task.reducerName + ' ' + wordsOf(numbers);
}

Task parseTask(const std::string& text) {
  std::istringstream words(text);
  Task task = {};
  Batch& batch = task.batch;
  words >> task.reducerName >> batch.replicate >> batch.trials.begin >> batch.trials.end >>
      batch.pieceSize;
  if (!words) fail("'%s' is not a task", text.c_str());
  for (int byte = 0; words >> byte;) task.reducerBytes += static_cast<char>(byte);
  return task;
}

void Totals::add(const Totals& later) {
  reached = later.reached;
  seconds += later.seconds;
  addEach(later.counters, counters);
  addEach(later.sums, sums);
}

void Totals::add(const PartialSums& later) {
  addEach(later.counters, counters);
  for (size_t first = 0; first < later.pieceSums.size(); first += sums.size()) {
    for (size_t sum = 0; sum < sums.size(); ++sum) sums[sum] += later.pieceSums[first + sum];
  }
}

Totals emptyTotals(const Task& task) {
  return {task.batch.trials.begin, 0, std::vector<uint64_t>(task.counterCount),
          std::vector<double>(task.sumCount)};
}

Totals totalOf(const std::vector<Totals>& parts) {
  Totals total = {};
  for (const Totals& part : parts) total.add(part);
  return total;
}

std::string textOf(const Totals& totals) {
  Strings words = {std::to_string(totals.reached),
                   std::isnan(totals.seconds) ? "-" : format("%.6f", totals.seconds)};
  for (const uint64_t counter : totals.counters) words.push_back(std::to_string(counter));
  for (const double sum : totals.sums) words.push_back(format("%a", sum));
  return join(words, " ");
}

Totals parseTotals(const std::string& line, const Totals& like) {
  const Strings words = split(line, " ");
  if (words.size() != 2 + like.counters.size() + like.sums.size()) fail("the line is not whole");
  Totals totals = like;
  totals.reached = parseWhole("REACHED", words[0], 0, UINT64_MAX);
  totals.seconds = words[1] == "-" ? kNotKnown : parseReal("SECONDS", words[1]);
  auto word = words.begin() + 2;
  for (uint64_t& counter : totals.counters) counter = parseWhole("COUNTER", *word++, 0, UINT64_MAX);
  for (double& sum : totals.sums) sum = std::strtod((word++)->c_str(), nullptr);  // it may be inf
  return totals;
}

}  // namespace mc
