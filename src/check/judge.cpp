// Whether a program is right, and if not, why.

#include <algorithm>
#include <cmath>

#include "comparison.h"
#include "program.h"
#include "record.h"

namespace mc {
namespace {

// Which problem a program is meant to solve. Its answer is never evidence: a snowball with no
// radians gives the castle's probability.

struct LikelyProblems {
  // The likeliest first, then any whose ranges fit as well. Empty if none is likely enough.
  std::vector<Problem> problems;
  bool isTied;  // nothing tells the first from another scenario
};

struct Evidence {
  const Problem* problem;
  // Shares of the random inputs.
  double names;
  double inSource;
  double inTables;
  // Fixed inputs often have no name and no table, so they only break ties.
  int fixedFound;

  double ranges() const { return std::max(inSource, inTables); }
  double score() const { return names + inSource + 2 * inTables + 0.01 * fixedFound; }

  // One wrong range must not hide the scenario, and round numbers alone must not suggest one.
  bool isEnough() const { return ranges() >= 0.8 || (ranges() >= 0.6 && names >= 0.6); }
};

// How surely the source has the input's range, from 0 to 1: as its ends, or as its middle and
// reach.
double rangeInSource(const Input& input, const SourceText& source) {
  constexpr double kApart = 0.65;
  const double first = input.distribution.first;
  const double second = input.distribution.second;
  const auto pair = [&](double one, double other) {
    if (source.hasNeighbours(one, other)) return 1.0;
    return source.hasNumber(one) && source.hasNumber(other) ? kApart : 0;
  };
  if (input.distribution.shape != Shape::Uniform) return pair(first, second);
  // Years share their round numbers, so a number that is tied to the input's name settles it.
  const std::vector<double> lows = source.boundsOf(input.name, "min");
  const std::vector<double> highs = source.boundsOf(input.name, "max");
  if (!lows.empty() && !highs.empty()) {
    return std::count(lows.begin(), lows.end(), first) > 0 &&
                   std::count(highs.begin(), highs.end(), second) > 0
               ? 1
               : 0;
  }
  return std::max(pair(first, second), pair((first + second) / 2, (second - first) / 2));
}

Evidence evidenceFor(const Problem& problem, const SourceText& source, const Arrays& arrays) {
  Evidence evidence = {&problem, 0, 0, 0, 0};
  const auto random = countIf(problem.inputs, [](const Input& input) { return input.isRandom(); });
  std::vector<bool> isTaken(arrays.tables.size());
  for (const Input& input : problem.inputs) {
    if (!input.isRandom()) {
      evidence.fixedFound += source.hasNumber(input.distribution.first) ? 1 : -1;
      evidence.fixedFound += source.hasName(input.name) ? 1 : 0;
      continue;
    }
    const double share = 1 / static_cast<double>(random);
    evidence.names += source.hasName(input.name) ? share : 0;
    evidence.inSource += share * rangeInSource(input, source);
    for (size_t at = 0; at < isTaken.size(); ++at) {
      if (isTaken[at] || arrays.tables[at].scaleTo(input) == 0) continue;
      isTaken[at] = true;
      evidence.inTables += share;
      break;
    }
  }
  return evidence;
}

// Where the user named the scenario, it needs no evidence, and only its table is in question.
LikelyProblems likelyProblems(const std::vector<Problem>& problems, const SourceText& source,
                              const Arrays& arrays, bool isNamed) {
  constexpr double kRounding = 1e-9;
  auto ranked =
      mapped(problems, [&](const Problem& one) { return evidenceFor(one, source, arrays); });
  std::stable_sort(ranked.begin(), ranked.end(), [](const Evidence& one, const Evidence& other) {
    return one.score() > other.score() + kRounding;
  });
  LikelyProblems candidates = {{}, false};
  const Evidence& best = ranked.front();
  if (!isNamed && !best.isEnough()) return candidates;
  // Ranges that are written in some other way leave the choice of table less sure.
  const double doubt = best.ranges() < 1 - kRounding ? 0.25 : kRounding;
  for (const Evidence& each : ranked) {
    const double margin = each.problem->scenario == best.problem->scenario ? doubt : kRounding;
    if (each.inTables < best.inTables - kRounding || each.ranges() < best.ranges() - margin ||
        each.names < best.names - kRounding) {
      continue;
    }
    candidates.problems.push_back(*each.problem);
    candidates.isTied = candidates.isTied || (each.problem->scenario != best.problem->scenario &&
                                              each.score() >= best.score() - kRounding);
  }
  return candidates;
}

constexpr std::uint64_t kFewestTrials = 20000;  // for a probability alone to show much
constexpr char kRace[] = "a race: threads overwrite each other's results";

[[noreturn]] void giveUp(const std::string& why) { throw EarlyVerdict(kUnchecked, why); }

class Judge {
 public:
  Judge(Program& program, bool isProject1) : program_(program), isProject1_(isProject1) {}

  Row row = {{"verdict", ""}, {"scenario", ""}, {"table", ""}, {"probability", ""}, {"cause", ""}};

  void judge(const std::vector<Problem>& problems, bool isNamed) {
    program_.build();
    name(likelyProblems(problems, program_.source(), {}, isNamed));  // in case a run ends it
    observe();
    const LikelyProblems candidates = likelyProblems(problems, program_.source(), arrays_, isNamed);
    name(candidates);
    if (candidates.problems.empty())
      giveUp("its ranges and names are those of no known scenario: set SCENARIO");
    if (usual_.answers.empty() && flags_ == nullptr) giveUp("it prints no probability");
    for (const Problem& problem : candidates.problems) {
      if (!isAllowed(problem) || !solves(problem)) continue;
      name({{problem}, false});
      if (trials_ < kFewestTrials && flags_ == nullptr) {
        giveUp(format("it ignores or redefines NUMTRIALS, and %" PRIu64
                      " trials are too few to tell",
                      trials_));
      }
      row.set("verdict", kRight);
      return;
    }
    if (candidates.isTied) {
      giveUp(
          "it fits more than one scenario equally well, and is right for none of them: set "
          "SCENARIO");
    }
    const Problem& problem = candidates.problems.front();
    Strings causes;
    if (!isAllowed(problem)) causes.push_back(wrongTable());
    if (!solves(problem)) causes.push_back(diagnose(problem));
    throw EarlyVerdict(kWrong, join(causes, "; also, "));
  }

 private:
  void name(const LikelyProblems& candidates) {
    row.set({{"scenario", ""}, {"table", ""}, {"ranges", ""}});
    if (candidates.problems.empty() || candidates.isTied) return;
    const Problem& problem = candidates.problems.front();
    row.set({{"scenario", problem.scenario}, {"table", problem.tableName()}});
    if (!problem.isOnlyTable) row.set("ranges", problem.isProject1 ? "Project #1" : "Project #5");
    if (problem.stated.basis != Basis::None) show(problem.stated);
  }

  // Of numbers that could each be the probability, one that fits.
  void show(const Expectation& expected) {
    for (const Answer& answer : usual_.answers) {
      if (row["probability"].empty() || answer.fits(trials_, expected))
        row.set("probability", format("%.4f", answer.probability));
    }
  }

  void observe() {
    usual_ = program_.run(record::kZeroed);
    show({Basis::None, -1, 0});
    trials_ = usual_.trials;
    if (trials_ == 0) {
      const SourceText& source = program_.source();
      if (!source.find("^#define NUMTRIALS[^a-z0-9_]").empty() ||
          source.find(format("(^|[^0-9])%" PRIu64 "|NUMTRIALS", kCheckedTrials)).empty()) {
        giveUp("it ignores or redefines NUMTRIALS, and does not print its trials");
      }
      trials_ = kCheckedTrials;
    }
    program_.requireSoundMemory();
    unlucky_ = program_.isCuda() ? program_.run(record::kMarked) : program_.runWithStalls();
    if (!program_.isCuda() && unlucky_.answers.empty()) unlucky_ = usual_;
    arrays_ = readArrays(unlucky_.record, trials_);
    // Among several, the flags are those that the printed probability counts.
    for (const Flags& flags : arrays_.flags) {
      if (isCounted(flags) || (arrays_.flags.size() == 1 && flags_ == nullptr)) flags_ = &flags;
    }
  }

  bool isCounted(const Flags& flags) const {
    return anyOf(unlucky_.answers, [&](const Answer& answer) {
      return std::fabs(answer.probability - flags.share()) <= roundingAt(answer.decimals) + 1e-6;
    });
  }

  bool isAllowed(const Problem& problem) const {
    return !program_.isCuda() || problem.isOnlyTable || problem.isProject1 == isProject1_;
  }

  bool fits(const Run& run, const Expectation& expected) const {
    Answer counted;
    if (flags_ != nullptr) counted.probability = flags_->share();
    if (run.answers.empty()) return flags_ != nullptr && counted.fits(trials_, expected);
    return anyOf(run.answers, [&](const Answer& answer) { return answer.fits(trials_, expected); });
  }

  // A probability that fits is overruled only by flags that are surely the program's answers.
  bool solves(const Problem& problem) const {
    const Expectation expected = expectationOf(problem);
    if (!fits(usual_, expected) || !fits(unlucky_, expected)) return false;
    if (flags_ == nullptr || !(isCounted(*flags_) || unlucky_.answers.empty())) return true;
    if (flags_->unwritten > 0) return false;
    const Comparison comparison(problem, arrays_.tables, flags_);
    if (comparison.hasEveryTable()) return comparison.agrees() && comparison.copiedTable().empty();
    return !comparison.agrees();  // then the tables are its inputs, and one has the wrong range
  }

  std::string wrongTable() const {
    if (isProject1_) return "it uses Project #5's ranges, and PROJECT1=1 asks for Project #1's";
    const std::string place = program_.source().find("^ *# *define +PROJECT1([^a-z0-9_]|$)");
    if (place.empty())
      return "it uses Project #1's ranges: use Project #5's, or check with PROJECT1=1";
    return place + ": #define PROJECT1 is left on, so it uses Project #1's ranges";
  }

  std::string diagnose(const Problem& problem) {
    const Expectation expected = expectationOf(problem);
    std::string cause = program_.isCuda() ? cudaCause(problem, expected) : raceCause(expected);
    if (!cause.empty()) return cause;
    return format("the probability should be %.2f%%", 100 * expected.probability) +
           likelyCause(problem);
  }

  std::string raceCause(const Expectation& expected) {
    const int threads = program_.threads();
    program_.useOneThread();
    program_.build();
    if (!fits(program_.run(record::kZeroed), expected)) return "";
    for (Answer answer : usual_.answers) {
      answer.probability /= threads;
      if (!answer.fits(trials_, expected)) continue;
      return format(
          "it counts each hit once on each of %d threads, so each runs the whole loop: write "
          "`parallel for`, not `parallel` alone",
          threads);
    }
    return format(
        "%s. It is right on one thread and wrong on %d: look for a missing reduction, or a "
        "shared variable that should be private",
        kRace, threads);
  }

  std::string cudaCause(const Problem& problem, const Expectation& expected) const {
    const size_t launches = usual_.notes(record::kLaunches).size();
    if (launches == 0) return "it launches no kernel";
    const Comparison comparison(problem, arrays_.tables, flags_);
    for (const std::string& cause : {comparison.unfilledTable(), unwrittenFlags(),
                                     comparison.copiedTable(), comparison.wrongRanges()}) {
      if (!cause.empty()) return cause;
    }
    if (fits(usual_, expected) && !fits(unlucky_, expected))
      return "it reads device memory that it never set, and is right only if that happens to be 0";
    if (comparison.agrees() && !isCounted(*flags_)) return miscountedFlags();
    if (comparison.agrees()) {
      return "its ranges and formula are right, but its tables are not independent of each other: "
             "seed the generator once, and draw all of a trial's inputs together";
    }

    const Run disturbed = launches == 1 ? disturb() : usual_;
    if (!usual_.notes(record::kRaces).empty() ||
        (flags_ == nullptr && !disturbed.notes(record::kRaces).empty())) {
      return std::string(kRace) + ". Use atomicAdd, or give each thread its own element";
    }
    return comparison.wrongFormula(disturbed.notes(record::kIgnored));
  }

  // Reordered arrays may upset a program in ways that are not its fault.
  Run disturb() const {
    try {
      return program_.run(record::kDisturbed);
    } catch (const EarlyVerdict&) {
      return usual_;
    }
  }

  std::string unwrittenFlags() const {
    if (flags_ == nullptr || flags_->unwritten == 0) return "";
    const bool onlyHits = flags_->hitCount() + flags_->unwritten == flags_->hits.size();
    return format("%zu of %zu flags are never written: %s", flags_->unwritten, flags_->hits.size(),
                  onlyHits ? "set a miss to 0, for fresh memory may hold anything"
                           : "check the thread's index and the number of blocks");
  }

  std::string miscountedFlags() const {
    const std::string start = format("its flags are right, at %.2f%%, but ", 100 * flags_->share());
    if (usual_.notes(record::kLaunches).size() > 1 || flags_->bytesCopiedOut >= flags_->bytes)
      return start + "they are added up or divided wrongly";
    if (flags_->bytesCopiedOut == 0) return start + "they are never copied back to the host";
    return start + format("the copy back to the host is too short: %zu of %zu bytes",
                          flags_->bytesCopiedOut, flags_->bytes);
  }

  // With only a probability to go by, many mistakes may fit, so none is stated as fact.
  std::string likelyCause(const Problem& problem) const {
    constexpr size_t kMostOffered = 3;
    Strings likely;
    for (const Input& input : problem.inputs) {
      if (input.isRandom() && rangeInSource(input, program_.source()) == 0)
        likely.push_back(
            format("%s has another range than %s", input.name.c_str(), input.range().c_str()));
    }
    const Trials trials = drawTrials(problem, kCheckedTrials);
    const Trials few(trials.begin(), trials.begin() + kCheckedTrials / 32);
    // A program for a scenario that always has a value has no reason to test for none.
    const bool alwaysHasValue = simulate(problem, few).probability ==
                                simulate(problem, few, {}, WithoutValue::LeftOut).probability;
    const auto explains = [&](const Change& change, WithoutValue without) {
      return fits(usual_, simulate(problem, few, change, without)) &&
             fits(usual_, simulate(problem, trials, change, without));
    };
    for (const Mistake& mistake : possibleMistakes(problem, {})) {
      if (likely.size() >= kMostOffered) break;
      if (explains(mistake.change, WithoutValue::Misses) ||
          (alwaysHasValue && explains(mistake.change, WithoutValue::LeftOut))) {
        likely.push_back(mistake.clause);
      }
    }
    likely.resize(std::min(likely.size(), kMostOffered));
    return likely.empty() ? "" : ". Likely: " + join(likely, "; or ");
  }

  Program& program_;
  bool isProject1_;
  Run usual_ = {};
  Run unlucky_ = {};  // fresh memory is marked, or its threads stall
  std::uint64_t trials_ = 0;
  Arrays arrays_;
  const Flags* flags_ = nullptr;
};

}  // namespace

std::vector<Problem> likelyBySource(const Program& program, const std::vector<Problem>& problems) {
  return likelyProblems(problems, program.source(), {}, /*isNamed=*/false).problems;
}

Row judge(Program& program, const std::vector<Problem>& problems, bool isNamed, bool isProject1) {
  Judge judge(program, isProject1);
  try {
    judge.judge(problems, isNamed);
  } catch (const EarlyVerdict& early) {
    judge.row.set({{"verdict", early.verdict}, {"cause", early.what()}});
  }
  return judge.row;
}

}  // namespace mc
