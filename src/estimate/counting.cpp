#include "counting.h"

#include <algorithm>

#include "../study/facts.h"
#include "../study/progress.h"
#include "../study/text.h"
#include "team.h"

namespace mc {
namespace {

constexpr double kSecondsBetweenSaves = 2;

class Counting {
 public:
  Counting(const Plan& plan, const std::vector<std::string>& workers)
      : plan_(plan), team_(workers), expected_(expectationIn(readFacts(plan.runFolder))) {}

  void countShards(const std::vector<uint64_t>& numbers) {
    uint64_t left = 0;
    for (const uint64_t number : numbers) left += plan_.shard(number).left().size();
    printLine(format("Counting %" PRIu64 " trials in %zu shard(s) on: %s", left, numbers.size(),
                     team_.names().c_str()));
    left_ = static_cast<double>(left);
    for (const uint64_t number : numbers) {
      const ShardLock lock(plan_.shard(number));
      Shard shard = plan_.shard(number);  // its last holder may have got further
      if (lock.isTakenByAnother() || shard.left().size() == 0) continue;
      checkTeam(shard);
      countUpTo(shard.trials().end, shard);
      save(shard);
      requirePlausibleShard(shard, plan_.method, expected_);
    }
  }

  void countToGoal() {
    const Goal goal = plan_.goal();
    const Tally before = plan_.fixedTotals().back();
    const ShardLock lock(plan_.openShard());
    if (lock.isTakenByAnother()) fail("another command is counting this estimate");
    Shard shard = plan_.openShard();
    printLine(format("Counting from trial %" PRIu64 " until the half-width is within %s on: %s",
                     shard.left().begin, plan_.tolerance.c_str(), team_.names().c_str()));
    checkTeam(shard);

    Tally total = joined(before, shard.tally());
    left_ = static_cast<double>(nextStop(plan_.method, goal, total.reached) - total.reached);
    while (judge(plan_.method, goal, total) == Verdict::GoOn) {
      countUpTo(nextStop(plan_.method, goal, total.reached), shard);
      total = joined(before, shard.tally());
      left_ = forecastTrials(plan_.method, goal, total) - static_cast<double>(total.reached);
      remark_ = format(" by the present trend; half-width %.2g",
                       rulesOf(plan_.method).answerFrom(total).halfWidth);
    }
    save(shard);
  }

 private:
  void checkTeam(const Shard& shard) {
    const std::string cause = team_.check(shard.left());
    if (cause.empty()) return;
    shard.recordFailedCheck(cause);
    fail("the check failed on %s", cause.c_str());
  }

  void countUpTo(uint64_t end, Shard& shard) {
    for (uint64_t begin = shard.left().begin; begin < end; begin = shard.left().begin) {
      const Tally slice = team_.countSome({begin, std::min(end, nextMilestone(begin))});
      shard.add(slice);
      unsavedSeconds_ += slice.seconds;
      if (unsavedSeconds_ >= kSecondsBetweenSaves) save(shard);
      done_ += static_cast<double>(slice.reached - begin);
      left_ -= static_cast<double>(slice.reached - begin);
      progress_.show(done_, std::max(left_, 0.0), remark_);
    }
  }

  void save(const Shard& shard) {
    shard.save(team_.names());
    unsavedSeconds_ = 0;
  }

  const Plan& plan_;
  Team team_;
  const Expectation expected_;
  Progress progress_;
  double done_ = 0;
  double left_ = 0;
  std::string remark_;
  double unsavedSeconds_ = 0;
};

}  // namespace

void countWhatIsMissing(const Plan& plan, const std::vector<std::string>& workers, uint64_t shard) {
  if (shard != 0) {
    if (plan.shard(shard).left().size() > 0) Counting(plan, workers).countShards({shard});
    if (plan.shard(shard).left().size() > 0)
      fail("another command is counting shard %" PRIu64, shard);
    return;
  }
  const std::vector<uint64_t> missing = plan.missingShards();
  if (!missing.empty()) Counting(plan, workers).countShards(missing);
  if (!plan.hasGoal()) return;
  const Tally total = joined(plan.fixedTotals().back(), plan.openShard().tally());
  if (judge(plan.method, plan.goal(), total) == Verdict::GoOn)
    Counting(plan, workers).countToGoal();
}

}  // namespace mc
