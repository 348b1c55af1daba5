#include "counting.h"

#include <algorithm>

#include "../runner.h"

namespace mc {
namespace {

void checkWorkers(Runner& runner, const Plan& plan, const Shard& shard) {
  const std::string cause = runner.check(countingTask(plan.method.replicates, shard.left()));
  if (cause.empty()) return;
  shard.recordFailedCheck(cause);
  fail("the check failed on %s", cause.c_str());
}

void countUpTo(uint64_t end, Runner& runner, const Plan& plan, Shard& shard) {
  for (uint64_t begin = shard.left().begin; begin < end; begin = shard.left().begin) {
    runner.finish(
        countingTask(plan.method.replicates, {begin, std::min(end, nextMilestone(begin))}),
        shard.totalsToExtend(), [&] { shard.save(runner.names()); });
  }
}

void countShards(const Plan& plan, const Strings& workers, const std::vector<uint64_t>& numbers) {
  uint64_t left = 0;
  for (const uint64_t number : numbers) left += plan.shard(number).left().size();
  if (left == 0) return;
  Runner runner(workers);
  printLine(format("Counting %" PRIu64 " trials in %zu shard(s) on: %s", left, numbers.size(),
                   runner.names().c_str()));
  runner.expect(static_cast<double>(left));
  for (const uint64_t number : numbers) {
    const ShardLock lock(plan.shard(number));
    Shard shard = plan.shard(number);  // its last holder may have got further
    if (lock.isTakenByAnother() || shard.left().size() == 0) continue;
    checkWorkers(runner, plan, shard);
    countUpTo(shard.trials().end, runner, plan, shard);
    shard.save(runner.names());
    plan.requirePlausibleShard(shard);
  }
}

void countToGoal(const Plan& plan, const Strings& workers) {
  const Goal goal = plan.goal();
  const Totals before = plan.fixedTotals().back();
  const auto countWith = [&](const Shard& open) {
    return totalOf({before, open.totals()}).hitCount();
  };
  if (goal.judge(countWith(plan.openShard())) != Verdict::GoOn) return;

  const ShardLock lock(plan.openShard());
  if (lock.isTakenByAnother()) fail("another command is counting this estimate");
  Shard shard = plan.openShard();
  Runner runner(workers);
  printLine(format("Counting from trial %" PRIu64 " until the half-width is within %s on: %s",
                   shard.left().begin, plan.tolerance.c_str(), runner.names().c_str()));
  checkWorkers(runner, plan, shard);

  HitCount count = countWith(shard);
  runner.expect(static_cast<double>(goal.nextStop(count.trials()) - count.trials()));
  while (goal.judge(count) == Verdict::GoOn) {
    countUpTo(goal.nextStop(count.trials()), runner, plan, shard);
    count = countWith(shard);
    runner.expect(goal.forecastTrials(count) - static_cast<double>(count.trials()),
                  format(" by the present trend; half-width %.2g", count.halfWidth()));
  }
  shard.save(runner.names());
}

}  // namespace

void countWhatIsMissing(const Plan& plan, const Strings& workers, uint64_t shard) {
  if (shard == 0) {
    countShards(plan, workers, plan.missingShards());
    if (plan.hasGoal()) countToGoal(plan, workers);
    return;
  }
  countShards(plan, workers, {shard});
  if (plan.shard(shard).left().size() > 0)
    fail("another command is counting shard %" PRIu64, shard);
}

}  // namespace mc
