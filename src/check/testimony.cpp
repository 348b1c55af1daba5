#include "testimony.h"

#include <cmath>

namespace mc {

using record::Mode;

Testimony::Testimony(Program& tested, const std::vector<Problem>& problems)
    : program(tested),
      plain(program.runPlainly()),
      watched(program.run(Build::Probed, Mode::Watched)) {
  const SourceText& source = program.source();
  trials = watched.trials != 0 ? watched.trials : program.trials(Build::Probed);
  if (watched.trials == 0 &&
      (!source.find("^#define NUMTRIALS[^a-z0-9_]").empty() ||
       source.find(format("(^|[^0-9])%" PRIu64 "|NUMTRIALS", kCheckedTrials)).empty())) {
    giveUp("it ignores or redefines NUMTRIALS, and does not print its trials");
  }
  arrays = Arrays(watched, trials, problems);
}

void Testimony::choose(const Expectation& expected) {
  const auto merit = [&](const Answer& each) {
    return (isNear(each.rate, knownRate(), 1.02) ? 2 : 0) + (each.fits(trials, expected) ? 1 : 0);
  };
  answer_ = hasProbability() ? watched.answers[0] : watched.withRate;
  if (watched.answers.size() > 1 && merit(watched.answers[1]) > merit(answer_))
    answer_ = watched.answers[1];
}

// Whether it has a bare pair, which the reader took the other way round.
bool Testimony::isSwapped(const Run& run) const {
  const Answer& first = run.answers[0];
  return first.bareRate.line && answer_.bareRate.line &&
         first.bareRate.quantity.position != answer_.bareRate.quantity.position;
}

Share Testimony::shareIn(const Run& run) const {
  if (run.answers.empty()) throw NoReply();
  const Answer& answer = run.answers[isSwapped(run) && run.answers.size() > 1 ? 1 : 0];
  const bool isRate = isSwapped(run) && run.answers.size() == 1;
  const double number = isRate ? answer.bareRate.quantity.value : answer.printed;
  const bool isPercent = answer_.isPercent || (answer.isPercent && !isRate);
  return {number / (isPercent ? 100 : 1), roundingAt(answer_.decimals) + 1e-6};
}

bool Testimony::isPlausible(Share share, Expectation expected) const {
  Answer answer;
  answer.probability = share.value;
  expected.tolerance += share.rounding;
  return answer.fits(trials, expected);
}

Share Testimony::ask(const Numbers& chosen) const {
  try {
    const Run run = program.run(Build::Probed, Mode::Planted, arrays.planted(chosen));
    removeFolder(run.record);
    return shareIn(run);
  } catch (const EarlyVerdict&) {
    throw NoReply();
  }
}

// A timer may take in several launches or regions. Where the rate is off, a run by a quicker clock
// shows what it hangs on: the work, only the looks at the clock, or neither, and then it is no
// rate.
std::string Testimony::wrongRate() const {
  const size_t works = watched.notes(record::kWork).size();
  const size_t looks = watched.notes(record::kLooks).size();
  const double ratio = answer_.rate / knownRate();
  if (!answer_.hasRate || !answer_.unit.empty() || looks < 2 || looks > 50 + 8 * works) return "";
  if (ratio < 1.5 && ratio * static_cast<double>(works) > 1 / 1.5) return "";

  const Run hastened = program.run(Build::Probed, Mode::Hastened);
  const Answer& again = hastened.answers.empty() ? hastened.withRate : hastened.answers[0];
  const double gain =
      (!hastened.answers.empty() && isSwapped(hastened) ? again.printed : again.rate) /
      answer_.rate;
  if (!std::isfinite(answer_.rate) || isNear(gain, record::kHaste * record::kHaste, 2))
    return "its rate is false, for its timer misses the work: start it before, and stop it when "
           "the work has ended";
  if (!isNear(gain, record::kHaste, 2) && !(answer_.rate == 0 && again.rate > 0)) return "";
  return format("its rate is wrong: where %" PRIu64
                " trials take %.4g ms, it gives %.4g MegaTrials/s and should give %.4g. Look at "
                "the units of its time and its trials",
                trials, 1e3 * record::kWorkSeconds, answer_.rate, knownRate());
}

// One that tries several numbers of threads by itself needs no NUMT.
std::string Testimony::wrongThreads() const {
  const Strings teams = watched.notes(record::kWork);
  if (program.isCuda()) return "";
  if (!arrays.tables.empty() && watched.notes(record::kBusy).empty())
    return "its loop over the trials is not in a parallel region";
  if (anyOf(teams, [&](const std::string& team) { return team != teams[0]; }) ||
      std::stoi(teams[0]) == kCheckedThreads)
    return "";
  return format(
      "it ignores or redefines NUMT: with -DNUMT=%d it runs %s thread(s). Call "
      "omp_set_num_threads(NUMT), and put any #define NUMT between #ifndef and #endif",
      kCheckedThreads, teams[0].c_str());
}

}  // namespace mc
