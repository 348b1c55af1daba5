// The one runner. It cuts a task into slices for any mix of processors, shows how far it is, and
// has its totals saved as it goes.
#pragma once

#include <memory>

#include "../util/options.h"
#include "../util/stopwatch.h"
#include "task.h"

namespace mc {

// " 25.0% at 1500 MegaTrials/s, 0:01:30 left".
std::string progressLine(double done, double left, double perSecond);

class WorkerProcess;

// Consecutive slices from the start of `wanted`, in proportion to the capacities and about as
// large.
std::vector<Range> cutSlices(Range wanted, const std::vector<double>& capacities);

// --worker NAME:COMMAND, once for each processor.
Option workerOption(Strings& workers);

class Runner {
 public:
  // Is given the inputs of a trial in doubt, in words, and then of any that weighs more.
  using OnExample = std::function<void(const std::string& trial)>;

  Runner(const Strings& workers, OnExample onExample);
  ~Runner();

  std::string names() const;

  // Each worker checks itself against the host on some of the task, and one that fails is left out.
  // If that leaves none, this gives "NAME: CAUSE"; otherwise nothing.
  std::string check(const Task& task);

  // For the progress line: how many more times the scenario is likely to be evaluated.
  void expect(double evaluations, const std::string& remark = "") {
    expected_ = done_ + evaluations;
    remark_ = remark;
  }

  // Goes on from where `totals` have reached to the task's end, and calls `save` every two seconds.
  // If a worker dies the others take over, and this fails only when none is left.
  void finish(const Task& task, Totals& totals, const std::function<void()>& save);

 private:
  void runSlices(const Task& task, Totals& totals);
  bool leaveOutFailed();
  void showProgress();

  std::vector<std::unique_ptr<WorkerProcess>> workers_;
  OnExample onExample_;
  double done_ = 0;
  double expected_ = 0;
  std::string remark_;
  Stopwatch sinceSave_;
  Stopwatch sinceStart_;
  double doneAtStart_ = -1;
  double shownAt_ = 0;
};

}  // namespace mc
