// Whether a program's answer is right for one problem, by the best evidence that it offers: a flag
// for each trial, a count of hits on its tables, or else only its probability.
#include <cmath>
#include <numeric>

#include "../scenario/reference.h"
#include "testimony.h"

namespace mc {
namespace {

constexpr char kNoPercentage[] = "it prints a share as a percentage: multiply it by 100";
constexpr double kMostProbabilityError = 5e-4;  // for a program that is judged by nothing else

std::string percent(double share) { return format("%.4g%%", 100 * share); }

class Examination {
 public:
  Examination(const Testimony& said, const Problem& problem)
      : said_(said), problem_(problem), expected_(expectationOf(problem)) {
    // Among several, the flags are those that the printed probability counts.
    for (const Flags& flags : said.arrays.flags) {
      if (isCounted(flags) || (said.arrays.flags.size() == 1 && flags_ == nullptr)) flags_ = &flags;
    }
  }

  Finding find() const {
    const std::vector<Assignment> assignments = Assignment::allFor(problem_, said_.arrays.tables);
    if (!assignments.empty() && !assignments[0].unfilledTable().empty())
      return {assignments[0].unfilledTable(), "trials"};
    if (flags_ != nullptr && flags_->unwritten > 0 && (!assignments.empty() || isCounted(*flags_)))
      return {unwrittenFlags(), "trials"};
    if (!faultOfLuck().empty()) return {faultOfLuck(), "count"};
    try {
      if (!assignments.empty() && flags_ != nullptr) {
        Witness flags = Witness::of(*flags_);
        const Reading reading = bestOf(assignments, flags);
        if (reading.disagreement == 0 || !said_.hasProbability() || isCounted(*flags_))
          return {faultIn(reading, flags), "trials"};
      }
      if (!assignments.empty() && said_.hasProbability()) {
        Witness counter([&](const Numbers& chosen) { return said_.ask(chosen); }, said_.trials);
        const Reading reading = bestOf(assignments, counter);
        if (!counter.isDeaf()) return {faultIn(reading, counter), "count"};
      }
    } catch (const NoReply&) {  // NOLINT(bugprone-empty-catch): its probability is still there
    }
    return {faultInProbability(), "probability"};
  }

 private:
  struct Reading {
    const Assignment* assignment;
    Trials trials;
    Calls calls;
    double disagreement;
  };

  bool isCounted(const Flags& flags) const {
    return said_.hasProbability() &&
           std::fabs(said_.share().value - flags.share()) <= said_.share().rounding;
  }

  Reading bestOf(const std::vector<Assignment>& assignments, Witness& witness) const {
    Reading best = {&assignments.at(0), {}, {}, HUGE_VAL};
    for (const Assignment& assignment : assignments) {
      Reading reading = {&assignment, assignment.trials(), {}, 0};
      reading.calls = callsOf(problem_, reading.trials, Edges::Nudged);
      reading.disagreement = witness.disagreement(reading.calls);
      if (reading.disagreement < best.disagreement) best = std::move(reading);
      if (best.disagreement == 0) break;
    }
    return best;
  }

  // Tables that neither fit their inputs nor give its answers may hold something else, such as the
  // two parts of a velocity. Then they prove nothing.
  std::string faultIn(const Reading& reading, Witness& witness) const {
    std::string dependent = problem_.copula == nullptr ? reading.assignment->dependentTables() : "";
    const std::string ranges = reading.assignment->wrongRanges();
    if (reading.disagreement > 0) {
      const std::string mistake = mistakeBehind(reading, witness);
      if (mistake.empty() && (!ranges.empty() || reading.assignment->isStretched()))
        throw NoReply();
      return mistake.empty()  ? oneTrial(reading, witness)
             : ranges.empty() ? mistake
                              : mistake + "; also, " + ranges;
    }
    if (!dependent.empty()) return dependent;
    return ranges.empty() ? faultInTotal(reading, witness) : ranges;
  }

  // It must account for every trial, and leave enough of each kind for that to mean something.
  std::string mistakeBehind(const Reading& reading, Witness& witness) const {
    for (const Mistake& mistake : possibleMistakes(problem_, reading.trials[0])) {
      if (!witness.mayAgree(callsOf(problem_, reading.trials, Edges::Sharp, mistake), 0.02))
        continue;
      const Calls calls = callsOf(problem_, reading.trials, Edges::Nudged, mistake);
      const auto share = [&](Call call) {
        return static_cast<double>(std::count(calls.begin(), calls.end(), call)) /
               static_cast<double>(calls.size());
      };
      const bool isTelling =
          std::min(share(Call::Hit), share(Call::Miss)) > 0.001 && share(Call::Either) < 0.75;
      if (isTelling && witness.mayAgree(calls, 0.001) && witness.disagreement(calls) == 0)
        return mistake.clause;
    }
    return "";
  }

  std::string oneTrial(const Reading& reading, Witness& witness) const {
    const Witness::Finding found = witness.oneTrial(reading.calls);
    const Trial& trial = reading.trials[found.trial];
    const TrialOutcome right = problem_.formula(trial.data());
    const double share = found.share.value;
    if (!(std::fabs(share - (right.isHit ? 0 : 1)) < 0.02) || isNear(share, 0.01, 1.1))
      return wrongSum(share, right.isHit);
    Strings inputs;
    for (size_t at = 0; at < trial.size(); ++at)
      inputs.push_back(format("%s=%.6g", problem_.inputs[at].name.c_str(), trial[at]));
    return format(
        "its answer is wrong in %.2g%% of its trials. Trial %zu has %s: the program says %s, and "
        "the scenario says %s, with %s",
        100 * reading.disagreement, found.trial, join(inputs, " ").c_str(),
        right.isHit ? "miss" : "hit", right.isHit ? "hit" : "miss",
        (right.hasValue() ? problem_.valueName + format(" %.6g", right.value)
                          : "no " + problem_.valueName)
            .c_str());
  }

  // From what it prints when its tables hold copies of one trial.
  std::string wrongSum(double share, bool isHit) const {
    if (isHit && isNear(share, 0.01, 1.1)) return kNoPercentage;
    const double times = std::round(share);
    const bool isEachWork = times == static_cast<double>(said_.watched.notes(record::kWork).size());
    const bool isEachThread = times == kCheckedThreads && !said_.program.isCuda();
    if (isHit && times > 1 && isNear(share, times, 1.01)) {
      return format("it counts each hit %g times", times) +
             (isEachWork == isEachThread ? ""
              : isEachWork ? ", once for each try: set the counter to 0 before each"
                           : ", once on each thread, so each runs the whole loop: write `parallel "
                             "for`, not `parallel` alone");
    }
    if (std::fabs(share - (isHit ? 1 : 0)) < 1e-4)
      return "it is right on any one trial and wrong on a mixture, so look at how it indexes its "
             "tables";
    return format(
        "when all its trials but the first are one %s, it prints %s. Look at its indices, and at "
        "how its hits are added up and divided",
        isHit ? "hit" : "miss", percent(share).c_str());
  }

  // For a program that answers each trial rightly.
  std::string faultInTotal(const Reading& reading, const Witness& witness) const {
    const Calls calls = callsOf(problem_, reading.trials, Edges::Sharp);
    const double right = static_cast<double>(std::count(calls.begin(), calls.end(), Call::Hit)) /
                         static_cast<double>(calls.size());
    if (!isPlausible(HitCount(std::count(calls.begin(), calls.end(), Call::Hit), calls.size()),
                     expected_)) {
      return "its ranges and formula are right, but its tables are not drawn as the scenario's "
             "inputs are: they give " +
             percent(right) + ", and should give " + percent(expected_.probability);
    }
    if (!said_.hasProbability()) return "";
    Numbers own(calls.size());
    std::iota(own.begin(), own.end(), 0);
    // The run that printed it may have drawn its tables several times.
    if (witness.couldGive(said_.share(), reading.calls) ||
        witness.couldGive(said_.ask(own), reading.calls))
      return "";
    if (std::fabs(said_.share().value - right / 100) <= said_.share().rounding + 1e-5)
      return kNoPercentage;
    const std::string start =
        "it answers each trial rightly, which gives " + percent(right) + ", but ";
    if (flags_ == nullptr)
      return start +
             "it does not count each of them once, or its hits are added up or divided wrongly";
    if (said_.watched.notes(record::kWork).size() > 1 || flags_->bytesCopiedOut >= flags_->bytes)
      return start + "its hits are added up or divided wrongly";
    if (flags_->bytesCopiedOut == 0) return start + "its flags are never copied back to the host";
    return start + format("the copy back to the host is too short: %zu of %zu bytes",
                          flags_->bytesCopiedOut, flags_->bytes);
  }

  // A plain run has zeros in fresh memory, and on a GPU no waits but the program's own.
  std::string faultOfLuck() const {
    constexpr double kFar = 0.05;
    if (!said_.program.isCuda() || !said_.hasProbability() || said_.plain.answers.empty())
      return "";
    const Share plain = said_.shareIn(said_.plain);
    if (std::fabs(said_.share().value - plain.value) < kFar) return "";
    if (said_.isPlausible(plain, expected_))
      return "it reads device memory that it never set, and is right only if that happens to be 0";
    if (!(std::fabs(said_.share().value - expected_.probability) < kFar)) return "";
    return "it is right only if the GPU happens to end in time, and else prints " +
           percent(plain.value) + ": call cudaDeviceSynchronize before the result is used";
  }

  std::string unwrittenFlags() const {
    const bool onlyHits = flags_->hitCount() + flags_->unwritten == flags_->hits.size();
    return format("%zu of %zu flags are never written: %s", flags_->unwritten, flags_->hits.size(),
                  onlyHits ? "set a miss to 0, for fresh memory may hold anything"
                           : "check the thread's index and the number of blocks");
  }

  std::string faultInProbability() const {
    if (!said_.hasProbability()) giveUp("it prints no probability");
    std::string should = "the probability should be " + percent(expected_.probability);
    if (!said_.isPlausible(said_.share(), expected_)) return should;
    const std::string start =
        "its tables cannot be found, so its probability must be judged on many more trials, and ";
    Run longer;
    try {
      longer = said_.program.run(Build::Long, record::Mode::Plain);
    } catch (const EarlyVerdict& early) {
      giveUp(start + "then " + early.what());
    }
    if (longer.answers.empty() || (longer.trials != 0 && longer.trials < kLongTrials))
      giveUp(start + "it ignores or redefines NUMTRIALS");
    const Share share = said_.shareIn(longer);
    const Expectation expected = expectationOf(problem_, kLongTrials);
    if (std::fabs(share.value - expected.probability) <=
        kMostProbabilityError + expected.tolerance + share.rounding)
      return "";
    return should + format(", and %" PRIu64 " trials give ", kLongTrials) + percent(share.value);
  }

  const Testimony& said_;
  const Problem& problem_;
  Expectation expected_;
  const Flags* flags_ = nullptr;
};

}  // namespace

Finding examine(const Testimony& said, const Problem& problem) {
  return Examination(said, problem).find();
}

}  // namespace mc
