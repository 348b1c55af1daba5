#include "task.h"

#include <algorithm>
#include <sstream>

#include "../../params.h"
#include "../util/text.h"

namespace mc {

Task Task::partOf(Range pieces) const {
  Task part = *this;
  part.batch.trials = {batch.trialsOf(pieces.begin).begin, batch.trialsOf(pieces.end - 1).end};
  return part;
}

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

}  // namespace mc
