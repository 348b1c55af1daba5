#include "judge.h"

#include "testimony.h"

namespace mc {
namespace {

class Judge {
 public:
  Judge(Program& program, const Problems& problems, bool isProject1)
      : program_(program), problems_(problems), isProject1_(isProject1) {
    name(candidatesBy({}));  // in case a run ends it
  }

  Row row = {{"verdict", kRight}, {"probability", ""}, {"cause", ""}, {"evidence", ""}};

  // Returns only if it is right.
  void examineOn(Processor processor) {
    program_.buildFor(processor);
    Testimony said(program_, isNamed() ? problems_.named : problems_.shipped);
    const LikelyProblems candidates = candidatesBy(said.arrays.tables);
    name(candidates);
    show(said, {Basis::None, -1, 0});
    if (candidates.problems.empty())
      giveUp(
          "its ranges and names are those of no known scenario. If it is another year's problem, "
          "set SCENARIO");
    requireThisYears(said.arrays.tables);

    if (said.watched.notes(record::kWork).empty()) {
      throw EarlyVerdict(kWrong, program_.isCuda()
                                     ? "it launches no kernel"
                                     : "it has no parallel region, so it runs on one thread");
    }

    const Problem& likeliest = candidates.problems.front();
    Strings faults = {isAllowed(likeliest) ? "" : wrongTable()};
    for (const Problem& problem : candidates.problems) {
      if (!isAllowed(problem) && &problem != &likeliest) continue;
      said.choose(expectationOf(problem));
      const Finding finding = examine(said, problem);
      const bool solves = finding.fault.empty() && isAllowed(problem);
      if (!solves && &problem != &likeliest) continue;
      row.set("evidence", finding.evidence);
      show(said, expectationOf(problem));
      faults = {solves ? "" : faults[0], finding.fault};
      if (!solves) continue;
      name({{problem}, false});
      break;
    }
    if (candidates.isTied && !faults[1].empty())
      giveUp(
          "it fits more than one scenario equally well, and is right for none of them: set "
          "SCENARIO");
    append(faults, {said.wrongThreads(), said.wrongRate()});
    faults = without(faults, [](const std::string& fault) { return fault.empty(); });
    if (!faults.empty()) throw EarlyVerdict(kWrong, join(faults, "; also, "));
    if (!said.watched.unread.empty())
      giveUp(
          "its trials are right, but what it prints cannot be read. Write it as `Probability = "
          "22.5%`: " +
          said.watched.unread);
  }

 private:
  bool isNamed() const { return !problems_.named.empty(); }

  LikelyProblems candidatesBy(const std::vector<InputTable>& tables) const {
    return likelyProblems(isNamed() ? problems_.named : problems_.shipped, program_.source(),
                          tables, isNamed());
  }

  void name(const LikelyProblems& candidates) {
    row.set({{"scenario", ""}, {"table", ""}, {"ranges", ""}});
    if (candidates.problems.empty() || candidates.isTied) return;
    const Problem& problem = candidates.problems.front();
    row.set({{"scenario", problem.scenario}, {"table", problem.tableName()}});
    if (!problem.isOnlyTable) row.set("ranges", problem.isProject1 ? "Project #1" : "Project #5");
  }

  void show(Testimony& said, const Expectation& expected) {
    said.choose(expected);
    if (!said.hasProbability()) return;
    // A sum over memory that the probe has marked is a figure that its author never sees.
    const bool isOfMarks = said.share().value > 1 && !said.plain.answers.empty();
    row.set("probability",
            format("%.4f", said.shareIn(isOfMarks ? said.plain : said.watched).value));
  }

  void requireThisYears(const std::vector<InputTable>& tables) {
    if (!isNamed() ||
        !likelyProblems(problems_.named, program_.source(), tables, false).problems.empty())
      return;
    const LikelyProblems others =
        likelyProblems(problems_.shipped, program_.source(), tables, false);
    const Problem& wanted = problems_.named[0];
    const auto namesOf = [](const Problem& problem) {
      return mapped(problem.inputs, [](const Input& input) { return input.name; });
    };
    if (others.problems.empty() || namesOf(others.problems[0]) == namesOf(wanted)) return;
    name(others);
    throw EarlyVerdict(kWrong, "it is written for another year's problem, " +
                                   others.problems[0].scenario + ", and not for " +
                                   wanted.scenario);
  }

  bool isAllowed(const Problem& problem) const {
    return !program_.isCuda() || problem.isOnlyTable || problem.isProject1 == isProject1_;
  }

  std::string wrongTable() const {
    if (isProject1_) return "it uses Project #5's ranges, and PROJECT1=1 asks for Project #1's";
    const std::string place = program_.source().find("^ *# *define +PROJECT1([^a-z0-9_]|$)");
    if (place.empty())
      return "it uses Project #1's ranges: use Project #5's, or check with PROJECT1=1";
    return place + ": #define PROJECT1 is left on, so it uses Project #1's ranges";
  }

  Program& program_;
  const Problems& problems_;
  bool isProject1_;
};

}  // namespace

// The stand-in goes first even where there is a GPU, on which a race or a missing wait may not
// show.
Row judge(Program& program, const Problems& problems, const CheckSettings& settings) {
  const bool usesGpu = program.isCuda() && settings.hasGpu;
  Judge judge(program, problems, settings.isProject1);
  try {
    program.requireNvccTakes();
    try {
      judge.examineOn(Processor::Cpu);
    } catch (const EarlyVerdict& early) {
      if (!usesGpu || early.verdict == kWrong) throw;
    }
    if (usesGpu) judge.examineOn(Processor::Gpu);
  } catch (const EarlyVerdict& early) {
    judge.row.set({{"verdict", early.verdict}, {"cause", early.what()}});
  }
  return judge.row;
}

}  // namespace mc
