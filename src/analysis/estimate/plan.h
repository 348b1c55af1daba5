// One method's estimate in a run: a fixed number of trials in shards, and under a tolerance one
// more shard, which has no end. Either part may be absent.
#pragma once

#include <cmath>

#include "../../../params.h"
#include "../../util/run_folder.h"
#include "../method.h"
#include "../task.h"

namespace mc {

// When to stop, under a TOLERANCE.
//
// The interval is looked at only at fixed numbers of trials, the stops. So where counting ends
// depends on the seed and the goal alone: not on the processors, nor on interruptions.

// With fewer trials, an interval could be narrow by luck.
constexpr uint64_t kFirstStop = 1 << 15;

// The wide part of a mixture must have had a look, too.
constexpr uint64_t kFirstWeightedStop = 1 << 18;

// Without a cap, a relative tolerance is given up if this many trials bring no hit.
constexpr uint64_t kTrialsToSeeAHit = uint64_t{1} << 32;

// And any tolerance is, if from this many on a few weights make up the variance.
constexpr uint64_t kTrialsToTameATail = uint64_t{1} << 27;

enum class Verdict { GoOn, Met, Capped, NoHits, HeavyTail, OutOfReach, Blurred };

// Whether hits are so rare that seeking them out would do far better.
inline bool needsImportance(Method method, const HitCount& count) {
  return !method.isWeighted && count.estimate().high < 1e-3;
}
constexpr char kImportanceAdvice[] =
    "Hits are rare here. METHOD=importance seeks them out, and needs far fewer trials.";

class Goal {
 public:
  // `tolerance` is the widest half-width that will do, as the user writes it: 1e-7 or 1%. `cap` is
  // the most trials, or 0 for no limit.
  Goal(Method method, const std::string& tolerance, uint64_t cap)
      : method_(method), isRelative_(!tolerance.empty() && tolerance.back() == '%'), cap_(cap) {
    const std::string number = tolerance.substr(0, tolerance.size() - (isRelative_ ? 1 : 0));
    char* end = nullptr;
    tolerance_ = std::strtod(number.c_str(), &end) / (isRelative_ ? 100 : 1);
    if (number.find_first_not_of("0123456789.eE+-") != std::string::npos || *end != '\0' ||
        !(tolerance_ > 0 && tolerance_ < 1)) {
      fail("TOLERANCE must be above 0 and below 1, as in 1e-7, or below 100%%, as in 1%%; not '%s'",
           tolerance.c_str());
    }
  }

  double halfWidthWanted(const HitCount& count) const {
    return isRelative_ ? tolerance_ * count.proportion() : tolerance_;
  }

  Verdict judge(const HitCount& count) const {
    const uint64_t trials = count.trials();
    if (trials == 0 || nextStop(trials - 1) != trials) return Verdict::GoOn;
    const double wanted = halfWidthWanted(count);
    if (count.widenedHalfWidth() <= wanted && !count.hasHeavyTail()) return Verdict::Met;
    if (count.allowance() > std::max(count.halfWidth(), wanted / 2)) return Verdict::Blurred;
    if (trials == lastStop()) return Verdict::Capped;
    if (cap_ > 0) return Verdict::GoOn;
    if (count.hasHeavyTail())
      return trials >= kTrialsToTameATail ? Verdict::HeavyTail : Verdict::GoOn;
    if (waitsForAHit(count)) return trials >= kTrialsToSeeAHit ? Verdict::NoHits : Verdict::GoOn;
    const bool hopeless = trialsNeeded(count, method_.bestOrder) > static_cast<double>(kMaxTrials);
    return hopeless ? Verdict::OutOfReach : Verdict::GoOn;
  }

  // The first stop beyond `reached`.
  uint64_t nextStop(uint64_t reached) const {
    const uint64_t firstStop = method_.isWeighted ? kFirstWeightedStop : kFirstStop;
    if (reached < firstStop) return std::min(firstStop, lastStop());
    const uint64_t stopsPerDoubling = method_.hasReplicates() ? 1 : method_.isWeighted ? 8 : 32;
    const uint64_t stride = powerOfTwoWithin(reached) / stopsPerDoubling;
    return std::min((reached / stride + 1) * stride, lastStop());
  }

  // Where counting is likely to end, from the count at the last stop.
  double forecastTrials(const HitCount& count) const {
    if (waitsForAHit(count)) return static_cast<double>(cap_ > 0 ? cap_ : kTrialsToSeeAHit);
    const double needed = trialsNeeded(count, method_.usualOrder);
    const auto bounded = static_cast<uint64_t>(std::min(needed, static_cast<double>(kMaxTrials)));
    return static_cast<double>(nextStop(std::max(bounded, count.trials())));
  }

  // A sentence that says why the goal was missed, or nothing if it was met. Fails if counting
  // should go on.
  std::string shortfall(const HitCount& count) const {
    const auto sentence = [&](const char* when, const char* remedy) -> std::string {
      const std::string state =
          waitsForAHit(count)
              ? format(
                    "there was no hit, so all that is known is that the probability is under %.3g",
                    count.estimate().high)
          : count.hasHeavyTail() ? "the interval could not be trusted"
                                 : format("the half-width is %.3g, where %.3g was asked for",
                                          count.widenedHalfWidth(), halfWidthWanted(count));
      return format("The tolerance was not reached: %s %" PRIu64 " trials %s. %s", when,
                    count.trials(), state.c_str(), remedy);
    };
    switch (judge(count)) {
      case Verdict::Met:
        return "";
      case Verdict::Capped:
        return sentence("at the cap of", "A larger TRIALS with the same RUN goes on from there.");
      case Verdict::NoHits:
      case Verdict::HeavyTail:
        return sentence("in", "To look for longer, give a cap with TRIALS and the same RUN.");
      case Verdict::OutOfReach:
        return sentence("after", "Even 2^62 trials, the most there are, would not get there.");
      case Verdict::Blurred:
        return sentence("after", "More trials would not help, for the cause above.");
      case Verdict::GoOn:
        break;
    }
    fail("no total, for counting stopped short of the tolerance, at %" PRIu64
         " trials. `make estimate` with the same RUN goes on from there.",
         count.trials());
  }

 private:
  uint64_t lastStop() const { return cap_ > 0 ? cap_ : kMaxTrials; }

  double trialsNeeded(const HitCount& count, double order) const {
    return static_cast<double>(count.trials()) *
           std::pow(count.halfWidth() / halfWidthWanted(count), 1 / order);
  }

  bool waitsForAHit(const HitCount& count) const { return isRelative_ && count.hits() == 0; }

  Method method_;
  bool isRelative_;
  double tolerance_;
  uint64_t cap_;
};

// A stretch of an estimate's trials, and the file that holds what has been counted of it:
//
//   FIRST END REACHED HITS PROCESSOR study=DIGEST
//   REACHED SECONDS HITS...            by replicate or weight, at each milestone and at the end
//
// The counters of the other Kinds follow those of the hits.
// Format 1 has the first line alone, and `make status` reads no other.

// The powers of two from 1024 on. They give the graph of error against trials.
uint64_t nextMilestone(uint64_t reached);

class Shard {
 public:
  // Reads the file, PATH.txt. One that is damaged, or is another stretch's, counts as none.
  // Fails for one that was not counted for a run with these facts.
  Shard(std::string path, Range trials, Method method, const Row& facts = {});

  const std::string& path() const { return path_; }
  Range trials() const { return trials_; }
  Range left() const { return {totals().reached, trials_.end}; }

  // Each is counted from the shard's first trial.
  const Totals& totals() const { return history_.back(); }
  const std::vector<Totals>& history() const { return history_; }

  // The totals to add further trials to, up to the next milestone.
  Totals& totalsToExtend();
  void save(const std::string& processor) const;

  std::string lockPath() const { return folderOf(path_) + "/." + nameOfFile(path_) + ".lock"; }
  bool isBeingCounted() const;

  // Why no processor could be trusted with it when it was last tried, or nothing.
  std::string failedCheck() const { return join(readLines(path_ + ".failed"), " "); }

  void recordFailedCheck(const std::string& cause) const {
    replaceFile(path_ + ".failed", cause + "\n");
  }

 private:
  std::string path_;
  Range trials_;
  std::string study_;
  std::vector<Totals> history_;
};

struct Plan {
  RunFolder run{""};
  Method method = {};
  uint64_t trials = 0;
  uint64_t shards = 0;
  std::string tolerance;  // as the user wrote it, or nothing
  uint64_t cap = 0;

  bool hasGoal() const { return !tolerance.empty(); }
  Goal goal() const { return {method, tolerance, cap}; }

  // With an interval that allows for the inputs' resolution, and for the trials in doubt.
  HitCount countOf(const Totals& fromFirstTrial) const;

  // Has the inputs of one trial in doubt, if any has been counted.
  std::string examplePath() const { return pathOf("in-doubt.txt"); }

  // Counts all the trials that there could be. A piece of it is one trial.
  Task task() const;

  // As they are on the disk now. Shards are numbered from 1.
  Shard shard(uint64_t number) const {
    return {pathOf(std::to_string(number)), shareOf({0, trials}, number - 1, shards), method,
            run.facts()};
  }

  Shard openShard() const { return {pathOf("open"), {trials, kMaxTrials}, method, run.facts()}; }

  // The numbers of the fixed shards that are not finished.
  std::vector<uint64_t> missingShards() const;

  // From the first trial: at each milestone, and last of all as far as it has been counted. Both
  // fail if a shard that they need is missing or has failed its check.
  std::vector<Totals> fixedTotals() const;
  std::vector<Totals> allTotals() const;

  // A card that miscounts shows in its own shard sooner than in the total. Only a binomial count
  // can be judged by itself, so this passes any other.
  void requirePlausibleShard(const Shard& shard) const;

 private:
  std::string pathOf(const std::string& name) const;
};

// ---- The result, checked, in words and as files: result.cpp -------------------------------------

// Prints the result, and writes the run's files anew in `folder`, keeping other methods' rows.
// Gives whether it can be trusted, and meets any goal. If there is no sound total it fails, and
// writes nothing.
bool addUp(const Plan& plan, const std::string& folder);

// ---- AXES: a cell for each value of an input, with a folder of its own: result.cpp --------------

// Prints the cells' results as a table, and writes the run's files anew in `folder`, with its other
// rows kept. `cells` are named as in "halflen=10,sv=3". Gives whether each has a row.
bool gatherCells(const RunFolder& run, Method method, const Strings& cells,
                 const std::string& folder);

}  // namespace mc
