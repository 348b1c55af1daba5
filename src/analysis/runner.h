// The one runner. It cuts a task into slices for any mix of processors, shows how far it is, and
// has its totals saved as it goes.
#pragma once

#include <functional>
#include <memory>

#include "../util/options.h"
#include "progress.h"
#include "totals.h"
#include "worker_process.h"

namespace mc {

// Consecutive slices from the start of `wanted`, in proportion to the capacities and about as
// large.
std::vector<Range> cutSlices(Range wanted, const std::vector<double>& capacities);

// --worker NAME:COMMAND, once for each processor.
Option workerOption(Strings& workers);

class Runner {
 public:
  explicit Runner(const Strings& workers);

  std::string names() const;

  // Each worker checks itself against the host on some of the task, and one that fails is left out.
  // If that leaves none, this gives "NAME: CAUSE"; otherwise nothing.
  std::string check(const Task& task);

  // For the progress line: how many more times the scenario is likely to be evaluated.
  void expect(double evaluations, const std::string& remark = "");

  // Goes on from where `totals` have reached to the task's end, and calls `save` every two seconds.
  // If a worker dies the others take over, and this fails only when none is left.
  void finish(const Task& task, Totals& totals, const std::function<void()>& save);

 private:
  void runSlices(const Task& task, Totals& totals);
  bool leaveOutFailed();

  std::vector<std::unique_ptr<WorkerProcess>> workers_;
  Progress progress_;
  double done_ = 0;
  double expected_ = 0;
  std::string remark_;
  Stopwatch sinceSave_;
};

}  // namespace mc
