// `make estimate`: decides what to count, and adds it up. Workers run the trials, so one build
// serves every scenario.
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "../../../params.h"
#include "../runner.h"
#include "plan.h"

namespace mc {
namespace {

// ---- Counts what an estimate still lacks --------------------------------------------------------

constexpr uint64_t kTrialsBeforeAdvice = 1 << 24;
constexpr int kGaveUp = 75;  // the exit status by which estimate.sh knows to find faster workers

// Keeps a second command from counting the same shard. It saves only work: two counts are equal,
// and a file is renamed into place. So where a disk has no locks, counting goes on without.
class ShardLock : Uncopyable {
 public:
  explicit ShardLock(const Shard& shard) {
    const std::string path = shard.lockPath();
    file_ = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file_ < 0) fail("cannot write %s: %s", path.c_str(), std::strerror(errno));
    takenByAnother_ = flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  }

  ~ShardLock() { close(file_); }

  bool isTakenByAnother() const { return takenByAnother_; }

 private:
  int file_;
  bool takenByAnother_;
};

Runner::OnExample keepExampleIn(const Plan& plan) {
  return [&plan](const std::string& trial) { replaceFile(plan.examplePath(), trial + '\n'); };
}

void checkWorkers(Runner& runner, const Task& task, const Shard& shard, uint64_t end) {
  const std::string cause = runner.check(task.partOf({shard.left().begin, end}));
  if (cause.empty()) return;
  shard.recordFailedCheck(cause);
  fail("the check failed on %s", cause.c_str());
}

void countUpTo(uint64_t end, Runner& runner, const Task& task, Shard& shard) {
  for (uint64_t begin = shard.left().begin; begin < end; begin = shard.left().begin) {
    runner.finish(task.partOf({begin, std::min(end, nextMilestone(begin))}), shard.totalsToExtend(),
                  [&] { shard.save(runner.names()); });
  }
}

void countShards(const Plan& plan, const Strings& workers, const std::vector<uint64_t>& numbers) {
  uint64_t left = 0;
  for (const uint64_t number : numbers) left += plan.shard(number).left().size();
  if (left == 0) return;
  const Task task = plan.task();
  Runner runner(workers, keepExampleIn(plan));
  printLine(format("Counting %" PRIu64 " trials in %zu shard(s) on: %s", left, numbers.size(),
                   runner.names().c_str()));
  runner.expect(static_cast<double>(left));
  for (const uint64_t number : numbers) {
    const ShardLock lock(plan.shard(number));
    Shard shard = plan.shard(number);  // its last holder may have got further
    if (lock.isTakenByAnother() || shard.left().size() == 0) continue;
    checkWorkers(runner, task, shard, shard.trials().end);
    countUpTo(shard.trials().end, runner, task, shard);
    shard.save(runner.names());
    plan.requirePlausibleShard(shard);
  }
}

// Gives up, with false, as soon as it looks like taking more trials than `patience`.
bool countToGoal(const Plan& plan, const Strings& workers, uint64_t patience) {
  const Goal goal = plan.goal();
  const Totals before = plan.fixedTotals().back();
  const auto countWith = [&](const Shard& open) {
    return plan.countOf(totalOf({before, open.totals()}));
  };
  if (goal.judge(countWith(plan.openShard())) != Verdict::GoOn) return true;
  if (goal.nextStop(plan.openShard().left().begin) > patience) return false;

  const ShardLock lock(plan.openShard());
  if (lock.isTakenByAnother()) fail("another command is counting this estimate");
  Shard shard = plan.openShard();
  const Task task = plan.task();
  Runner runner(workers, keepExampleIn(plan));
  printLine(format("Counting from trial %" PRIu64 " until the half-width is within %s on: %s",
                   shard.left().begin, plan.tolerance.c_str(), runner.names().c_str()));
  checkWorkers(runner, task, shard, patience);

  HitCount count = countWith(shard);
  runner.expect(static_cast<double>(goal.nextStop(count.trials()) - count.trials()));
  bool hasAdvised = false;
  while (goal.judge(count) == Verdict::GoOn) {
    countUpTo(goal.nextStop(count.trials()), runner, task, shard);
    count = countWith(shard);
    if (goal.forecastTrials(count) > static_cast<double>(patience)) break;
    runner.expect(goal.forecastTrials(count) - static_cast<double>(count.trials()),
                  format(" by the present trend; half-width %.2g", count.halfWidth()));
    // Said early, as the count may go on for hours.
    const bool isLong = goal.forecastTrials(count) >= static_cast<double>(kTrialsToSeeAHit);
    if (!hasAdvised && isLong && count.trials() >= kTrialsBeforeAdvice &&
        needsImportance(plan.method, count)) {
      printLine(kImportanceAdvice);
      hasAdvised = true;
    }
  }
  shard.save(runner.names());
  return goal.judge(count) != Verdict::GoOn;
}

// The workers are started only if there is work. With a `shard` other than 0 it counts that one
// alone, and fails unless it is then finished.
bool countWhatIsMissing(const Plan& plan, const Strings& workers, uint64_t shard,
                        uint64_t patience) {
  if (shard == 0) {
    countShards(plan, workers, plan.missingShards());
    return !plan.hasGoal() || countToGoal(plan, workers, patience);
  }
  countShards(plan, workers, {shard});
  if (plan.shard(shard).left().size() > 0)
    fail("another command is counting shard %" PRIu64, shard);
  return true;
}

void requireSoundGoal(const Plan& plan) {
  static_cast<void>(plan.goal());  // it fails on a bad tolerance
  const uint64_t counted = plan.openShard().totals().reached;
  if (plan.cap == 0 || counted <= plan.cap) return;
  fail("with TOLERANCE, TRIALS is a cap, and this run already has %" PRIu64 " trials", counted);
}

}  // namespace

int run(int argc, char** argv) {
  Plan plan;
  Strings workers;
  uint64_t shard = 0;
  uint64_t patience = kMaxTrials;
  uint64_t toRound = 0;
  bool listMissing = false;
  std::string totalFolder;
  Strings cells;
  parseOptions(
      argc, argv, "Checks an estimate's plan, then does what the options from --round on ask.",
      {{"run", "FOLDER", "the run", [&](const std::string& path) { plan.run = RunFolder(path); }},
       methodOption(plan.method),
       wholeOption("trials", "the fixed number of trials", plan.trials, 0, kMaxTrials),
       wholeOption("shards", "how many shards those are cut into", plan.shards, 0, kMaxTrials),
       textOption("tolerance", "X", "then go on to this half-width: 1e-7 or 1%", plan.tolerance),
       wholeOption("cap", "but to no more trials than this", plan.cap, 0, kMaxTrials),
       wholeOption("round", "print how many of N trials the method would use", toRound, 0,
                   kMaxTrials),
       switchOption("missing", "print the numbers of the unfinished shards", listMissing),
       workerOption(workers),
       wholeOption("shard", "count only this shard", shard, 0, kMaxTrials),
       wholeOption("patience", "give up on a tolerance that needs more trials", patience, 1,
                   kMaxTrials),
       textOption("add-up", "FOLDER", "print the result, and write its files there", totalFolder),
       {"cell", "NAME", "add up these cells of AXES instead; give it once for each",
        [&](const std::string& cell) { cells.push_back(cell); }}});
  if (plan.shards > plan.trials || (plan.trials > 0 && plan.shards == 0) || shard > plan.shards) {
    fail("%" PRIu64 " trials cannot be cut into those shards", plan.trials);
  }
  if (plan.hasGoal()) requireSoundGoal(plan);

  if (toRound > 0) printLine(std::to_string(plan.method.usableTrials(toRound)));
  if (listMissing) printLine(wordsOf(plan.missingShards()));
  if (!workers.empty() && !countWhatIsMissing(plan, workers, shard, patience)) return kGaveUp;
  clearProgress();
  if (!cells.empty()) return gatherCells(plan.run, plan.method, cells, totalFolder) ? 0 : 1;
  return totalFolder.empty() || addUp(plan, totalFolder) ? 0 : 1;
}

}  // namespace mc
