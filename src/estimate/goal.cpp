#include "goal.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "../../params.h"
#include "../study/text.h"

namespace mc {
namespace {

// With fewer trials, an interval could be narrow by luck.
constexpr uint64_t kFirstStop = 1 << 15;

uint64_t lastStop(const Goal& goal) { return goal.cap > 0 ? goal.cap : kMaxTrials; }

double halfWidthWanted(const Goal& goal, const Answer& answer) {
  return goal.relative ? goal.tolerance * answer.probability : goal.tolerance;
}

double trialsNeeded(const Goal& goal, const Tally& total, const Answer& answer, double order) {
  return static_cast<double>(total.reached) *
         std::pow(answer.halfWidth / halfWidthWanted(goal, answer), 1 / order);
}

bool waitsForAHit(const Goal& goal, const Tally& total) {
  return goal.relative && sumOf(total.hits) == 0;
}

}  // namespace

Goal parseGoal(const std::string& tolerance, uint64_t cap) {
  const bool relative = !tolerance.empty() && tolerance.back() == '%';
  const std::string number = tolerance.substr(0, tolerance.size() - (relative ? 1 : 0));
  char* end = nullptr;
  const double share = std::strtod(number.c_str(), &end) / (relative ? 100 : 1);
  if (number.find_first_not_of("0123456789.eE+-") != std::string::npos || *end != '\0' ||
      !(share > 0 && share < 1)) {
    fail("TOLERANCE must be above 0 and below 1, as in 1e-7, or below 100%%, as in 1%%; not '%s'",
         tolerance.c_str());
  }
  return {share, relative, cap};
}

uint64_t powerOfTwoWithin(uint64_t number) {
  return uint64_t{1} << (63 - __builtin_clzll(number | 1));
}

uint64_t nextStop(Method method, const Goal& goal, uint64_t reached) {
  if (reached < kFirstStop) return std::min(kFirstStop, lastStop(goal));
  const uint64_t stride = powerOfTwoWithin(reached) / rulesOf(method).stopsPerDoubling;
  return std::min((reached / stride + 1) * stride, lastStop(goal));
}

Verdict judge(Method method, const Goal& goal, const Tally& total) {
  if (total.reached == 0 || nextStop(method, goal, total.reached - 1) != total.reached) {
    return Verdict::GoOn;
  }
  const Rules& rules = rulesOf(method);
  const Answer answer = rules.answerFrom(total);
  if (answer.halfWidth <= halfWidthWanted(goal, answer)) return Verdict::Met;
  if (total.reached == lastStop(goal)) return Verdict::Capped;
  if (goal.cap > 0) return Verdict::GoOn;
  if (waitsForAHit(goal, total)) {
    return total.reached >= kTrialsToSeeAHit ? Verdict::NoHits : Verdict::GoOn;
  }
  const bool hopeless =
      trialsNeeded(goal, total, answer, rules.bestOrder) > static_cast<double>(kMaxTrials);
  return hopeless ? Verdict::OutOfReach : Verdict::GoOn;
}

double forecastTrials(Method method, const Goal& goal, const Tally& total) {
  const Rules& rules = rulesOf(method);
  if (waitsForAHit(goal, total))
    return static_cast<double>(goal.cap > 0 ? goal.cap : kTrialsToSeeAHit);
  const double needed = trialsNeeded(goal, total, rules.answerFrom(total), rules.usualOrder);
  const auto bounded = static_cast<uint64_t>(std::min(needed, static_cast<double>(kMaxTrials)));
  return static_cast<double>(nextStop(method, goal, std::max(bounded, total.reached)));
}

std::string shortfall(Method method, const Goal& goal, const Tally& total) {
  const Verdict verdict = judge(method, goal, total);
  if (verdict == Verdict::GoOn) {
    fail("no total, for counting stopped short of the tolerance, at %" PRIu64
         " trials. "
         "`make estimate` with the same RUN goes on from there.",
         total.reached);
  }
  const Answer answer = rulesOf(method).answerFrom(total);
  const std::string state =
      waitsForAHit(goal, total)
          ? format("there was no hit, so all that is known is that the probability is under %.3g",
                   answer.high)
          : format("the half-width is %.3g, where %.3g was asked for", answer.halfWidth,
                   halfWidthWanted(goal, answer));
  const auto sentence = [&](const char* when, const char* remedy) {
    return format("The tolerance was not reached: %s %" PRIu64 " trials %s. %s", when,
                  total.reached, state.c_str(), remedy);
  };
  switch (verdict) {
    case Verdict::GoOn:
    case Verdict::Met:
      return "";
    case Verdict::Capped:
      return sentence("at the cap of", "A larger TRIALS with the same RUN goes on from there.");
    case Verdict::NoHits:
      return sentence("in", "To look for longer, give a cap with TRIALS and the same RUN.");
    case Verdict::OutOfReach:
      return sentence("after", "Even 2^62 trials, the most there are, would not get there.");
  }
  fail("a verdict has no words");
}

}  // namespace mc
