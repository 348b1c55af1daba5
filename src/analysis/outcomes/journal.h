// What lets `make outcomes` resume. It asks for the same tasks each time, so a file of every task's
// totals is all that it needs: a line for each, as "TASK:TOTALS".
#pragma once

#include <map>

#include "../runner.h"

namespace mc {
namespace outcomes {

class Journal {
 public:
  // Reads the file, or makes it. A line that is damaged counts as none.
  Journal(std::string path, Runner& runner, double expectedEvaluations);

  bool isResumed() const { return !lines_.empty(); }

  // Runs only what the file lacks of the task.
  Totals totalsOf(const Task& task);

 private:
  Totals savedTotals(const Task& task) const;
  void save() const;

  std::string path_;
  Runner& runner_;
  double evaluationsLeft_;
  std::map<std::string, std::string> lines_;  // as read
  std::map<std::string, Totals> totals_;
};

}  // namespace outcomes
}  // namespace mc
