#include "runner.h"

#include <sys/prctl.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <numeric>

namespace mc {
namespace {

// Long enough to fill a GPU, short enough for a progress line and a card that also drives a screen.
constexpr double kSliceSeconds = 0.2;
constexpr double kSecondsBetweenSaves = 2;

// The kernels are fastest on whole multiples of up to this many trials.
constexpr uint64_t kCoarsestCut = 1 << 26;

// Each piece's sums are held in memory until they are added.
constexpr double kMostPiecesWithSums = 1 << 18;

}  // namespace

std::vector<Range> cutSlices(Range wanted, const std::vector<double>& capacities) {
  const double all = std::accumulate(capacities.begin(), capacities.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(wanted.size()) / all);
  std::vector<Range> slices;
  uint64_t begin = wanted.begin;
  for (const double capacity : capacities) {
    const auto share = static_cast<uint64_t>(std::ceil(capacity * scale));
    const uint64_t grain = std::min(powerOfTwoWithin(share / 8), kCoarsestCut);
    const uint64_t end = std::min(divideRoundingUp(begin + share, grain) * grain, wanted.end);
    slices.push_back({begin, end});
    begin = end;
  }
  return slices;
}

Option workerOption(Strings& workers) {
  return {"worker", "NAME:COMMAND", "run trials with this program; give one for each processor",
          [&workers](const std::string& worker) { workers.push_back(worker); }};
}

Runner::Runner(const Strings& workers) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // hours of counting must not outlive the command
  if (workers.empty()) fail("there is no --worker");
  workers_.reserve(workers.size());
  for (const std::string& worker : workers) workers_.emplace_back(new WorkerProcess(worker));
}

std::string Runner::names() const {
  Strings names;
  for (const auto& worker : workers_) names.push_back(worker->name());
  return join(names, ",");
}

bool Runner::leaveOutFailed() {
  const auto works = [](const std::unique_ptr<WorkerProcess>& worker) {
    return !worker->hasFailed();
  };
  const auto failed = std::stable_partition(workers_.begin(), workers_.end(), works);
  if (failed == workers_.end()) return false;
  if (failed == workers_.begin()) {
    fail("no processor is left to count on: %s failed", names().c_str());
  }
  for (auto worker = failed; worker != workers_.end(); ++worker) {
    warn("going on without " + (*worker)->name() + ", which failed: " + (*worker)->command());
  }
  workers_.erase(failed, workers_.end());
  return true;
}

std::string Runner::check(const Task& task) {
  std::string cause;
  bool anyPassed = false;
  for (const auto& worker : workers_) worker->ask("check", task);
  for (const auto& worker : workers_) {
    const std::string wrong = worker->answerToCheck();
    anyPassed = anyPassed || !worker->hasFailed();
    if (wrong.empty()) continue;
    cause = worker->name() + ": " + wrong;
    if (workers_.size() > 1) warn("the check failed on " + cause);
  }
  if (!anyPassed && !cause.empty()) return cause;
  leaveOutFailed();
  return "";
}

void Runner::expect(double evaluations, const std::string& remark) {
  expected_ = done_ + evaluations;
  remark_ = remark;
}

// A slice for each worker. They count only if every worker gives its own.
void Runner::runSlices(const Task& task, Totals& totals) {
  std::vector<double> capacities;
  for (const auto& worker : workers_) {
    const double pieces = worker->piecesIn(kSliceSeconds, task);
    capacities.push_back(task.sumCount > 0 ? std::min(pieces, kMostPiecesWithSums) : pieces);
  }
  const Range left = {totals.reached / task.batch.pieceSize, task.batch.pieces().end};
  const std::vector<Range> slices = cutSlices(left, capacities);

  const Stopwatch stopwatch;
  for (size_t at = 0; at < slices.size() && slices[at].size() > 0; ++at) {
    workers_[at]->ask("run", task.partOf(slices[at]));
  }
  std::vector<PartialSums> results;
  for (size_t at = 0; at < slices.size() && slices[at].size() > 0; ++at) {
    results.push_back(workers_[at]->answerToRun(task.partOf(slices[at])));
  }
  if (leaveOutFailed()) return;

  for (const PartialSums& result : results) totals.add(result);
  totals.reached = task.batch.trialsOf(slices.back().end - 1).end;
  totals.seconds += stopwatch.seconds();
}

void Runner::finish(const Task& task, Totals& totals, const std::function<void()>& save) {
  while (totals.reached < task.batch.trials.end) {
    const uint64_t begin = totals.reached;
    runSlices(task, totals);
    if (totals.reached > begin && sinceSave_.seconds() >= kSecondsBetweenSaves) {
      save();
      sinceSave_ = Stopwatch();
    }
    done_ += static_cast<double>(totals.reached - begin) * task.evaluations;
    progress_.show(done_, std::max(expected_ - done_, 0.0), remark_);
  }
}

}  // namespace mc
