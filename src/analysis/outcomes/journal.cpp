#include "journal.h"

#include <utility>

#include "../../util/files.h"

namespace mc {
namespace outcomes {

Journal::Journal(std::string path, Runner& runner, double expectedEvaluations)
    : path_(std::move(path)), runner_(runner), evaluationsLeft_(expectedEvaluations) {
  for (const std::string& line : readLines(path_)) {
    lines_[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 1);
  }
  if (!exists(path_)) save();
}

Totals Journal::savedTotals(const Task& task) const {
  try {
    return parseTotals(lines_.at(textOf(task)), emptyTotals(task));
  } catch (const std::exception&) {
    return emptyTotals(task);
  }
}

Totals Journal::totalsOf(const Task& task) {
  Totals& totals = totals_.emplace(textOf(task), savedTotals(task)).first->second;
  const Range trials = task.batch.trials;
  if (totals.reached < trials.end && task.batch.replicate == 0) {
    const std::string cause = runner_.check(task);
    if (!cause.empty()) fail("the check failed on %s", cause.c_str());
  }
  runner_.expect(evaluationsLeft_ -
                 static_cast<double>(totals.reached - trials.begin) * task.evaluations);
  runner_.finish(task, totals, [this] { save(); });
  evaluationsLeft_ -= static_cast<double>(trials.size()) * task.evaluations;
  return totals;
}

void Journal::save() const {
  std::string text;
  for (const auto& entry : totals_) text += entry.first + ':' + textOf(entry.second) + '\n';
  replaceFile(path_, text);
}

}  // namespace outcomes
}  // namespace mc
