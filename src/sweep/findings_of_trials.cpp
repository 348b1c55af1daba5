// What the rows of a Monte Carlo study say: the probability, and why a program is slow.
#include <algorithm>
#include <tuple>

#include "../program/slowness.h"
#include "../scenario/reference.h"
#include "../stats/intervals.h"
#include "../timing/row.h"
#include "measure.h"

namespace mc {
namespace {

// ---- The probability ---------------------------------------------------------------------------

// As the row has it. Ours is a count, and was not rounded.
Answer answerIn(const Row& row) {
  const std::string& text = row["probability"];
  Answer answer;
  answer.probability = row.number("probability");
  if (row["hits"].empty() && contains(text, "."))
    answer.decimals = static_cast<int>(text.size() - text.find('.') - 1);
  return answer;
}

HitCount countIn(const Row& row, const Row& facts) {
  HitCount count(row.count("hits"), row.count("numtrials"));
  count.allowFor(shiftByInputs(count, expectationIn(facts), accuracyIn(facts)));
  return count;
}

// The largest cell's, with its interval. It is the user's program's where that printed one, and a
// wrong one before a right one. Empty if no row has one.
Table largestProbability(const Table& results, const Table& kernels, const Row& facts) {
  const auto isProgram = [&](const Row& row) {
    return rowWhere(kernels, row.restrictedTo({"backend", "kernel"}))["source"] == "program";
  };
  const auto rank = [&](const Row& row) {
    const bool hasOtherRanges = isProgram(row) && row["backend"] == nameOf(Backend::OpenMp) &&
                                !facts["openmp_reference"].empty();
    return std::make_tuple(!row["probability"].empty(), !hasOtherRanges, isProgram(row),
                           isProgram(row) && row["backend"] == nameOf(Backend::Cuda),
                           row["check"] == nameOf(Check::Failed), row.count("numtrials"));
  };
  const auto largest =
      std::max_element(results.begin(), results.end(),
                       [&](const Row& a, const Row& b) { return rank(a) < rank(b); });
  if (largest == results.end() || (*largest)["probability"].empty()) return {};

  const double probability = largest->number("probability");
  const double rounding = (*largest)["hits"].empty() ? roundingAt(answerIn(*largest).decimals)
                                                     : countIn(*largest, facts).allowance();
  const auto intervalAt = [&](double share) {
    return wilsonInterval(std::min(std::max(share, 0.0), 1.0), largest->count("numtrials"));
  };
  return {{{"probability", format("%.12g", probability)},
           {"low", format("%.12g", intervalAt(probability - rounding).low)},
           {"high", format("%.12g", intervalAt(probability + rounding).high)},
           {"trials", (*largest)["numtrials"]}}};
}

std::string describeProbability(const Row& probability, const Row& facts) {
  const Estimate estimate = {probability.number("probability"), probability.number("low"),
                             probability.number("high")};
  return "Probability: " + inWords(estimate) + " from " + probability["trials"] + " trials\n" +
         describeNoValue(facts) + describeReference(facts) + '\n';
}

// Why the largest count of our own kernels may mislead, a sentence or two each.
Strings remarksOnLargestCount(const Table& results, const Row& facts) {
  const auto isCount = [](const Row& row) { return !row["hits"].empty(); };
  const Row largest = rowWithMost(only(results, isCount), "numtrials");
  if (largest.empty()) return {};
  Strings remarks = remarksOn(countIn(largest, facts), expectationIn(facts), accuracyIn(facts));
  if (facts["has_hit"] == "no") {
    remarks.emplace_back(
        "This scenario returns a value alone, so the sweep counts a value above 0 as a hit. `make "
        "outcomes` gives its mean and percentiles.");
  }
  return remarks;
}

// Sentences on what is wrong with a program's probabilities, or nothing.
std::string explainProbabilities(const Table& rows, const Row& facts, Backend backend) {
  const Table wrong = rowsWhere(rows, {{"check", nameOf(Check::Failed)}});
  const Table printed = only(rows, [](const Row& row) { return !row["probability"].empty(); });
  const char* name = rows.front()["kernel"].c_str();
  if (wrong.empty()) {
    return printed.empty() ? format("%s prints no probability, so nothing was checked", name) : "";
  }

  const Row worst = rowWithMost(wrong, "numtrials");
  std::string sentence =
      format("%s gives a wrong probability in %zu of %zu cells: ", name, wrong.size(), rows.size());
  if (worst["probability"].empty()) return sentence + "one is not a number between 0 and 100%";
  sentence +=
      format("%.4g%% from %s trials, where %.4g%% is expected", 100 * worst.number("probability"),
             worst["numtrials"].c_str(), 100 * expectationForPrograms(facts, backend).probability);
  if (backend == Backend::OpenMp && !facts["openmp_reference"].empty())
    return sentence + " of Project #1's ranges";
  // A figure that fits another scenario is no evidence: a snowball with no radians gives the
  // castle's.
  sentence += ", from the formula of " + facts["scenario"] + " with the ranges " + facts["ranges"];
  for (const Row& entry :
       rowsWhere(readTable("scenarios/catalogue.csv"), {{"scenario", facts["scenario"]}})) {
    const Expectation other = {Basis::Stated, entry.number("reference"), entry.number("tolerance")};
    const bool allFit = allOf(
        printed, [&](const Row& row) { return answerIn(row).fits(row.count("numtrials"), other); });
    if (allFit)
      sentence +=
          ". Its figure is what the " + entry["table"] + " ranges give, so look at which it uses";
  }
  return sentence;
}

// ---- The user's programs -----------------------------------------------------------------------

Row seriesOf(const Subject& program) {
  return {{"backend", nameOf(program.backend)}, {"kernel", program.stem()}};
}

// Calls `say` with what there is to say of each one's probabilities, and whether any is wrong.
void judgePrograms(const Sweep& sweep, const std::function<void(const std::string&, bool)>& say) {
  for (const Subject& subject : sweep.subjects) {
    const Table rows =
        subject.code == Code::Program ? rowsWhere(sweep.results.all(), seriesOf(subject)) : Table();
    const std::string remark =
        rows.empty() ? "" : explainProbabilities(rows, sweep.run.facts(), subject.backend);
    if (!remark.empty()) say(remark, hasRow(rows, {{"check", nameOf(Check::Failed)}}));
  }
}

// Its rows of slowness.csv. They stay as they were if the slow cell's binary has been cleaned away.
Table explainSlowness(const Subject& program, const Sweep& sweep) {
  const RunFolder& run = sweep.run;
  const Measured measured = {sweep.results.all(), sweep.plainLoop.all(), run.table("limits.csv"),
                             run.table("model.csv"), run.facts()};
  const Shortfall slow = shortfallOf(seriesOf(program), measured);
  if (slow.sentence.empty()) return {};
  const Cell cell = {&program, program.cellOf(slow.row), {}};
  const std::string binary = readFile(binaryOf(cell, sweep.settings));
  if (binary.empty()) return rowsWhere(run.table("slowness.csv"), seriesOf(program));

  const Table causes = program.backend == Backend::Cuda
                           ? causesOnGpu(slow, measured, binary, profileProgram(sweep, cell))
                           : causesOnCpu(slow, measured, binary);
  Table rows(causes.size() + 1, seriesOf(program));
  rows[0].set({{"cause", "shortfall"}, {"finding", slow.sentence}});
  for (size_t at = 0; at < causes.size(); ++at) rows[at + 1].set(causes[at]);
  return rows;
}

void printWhySlow(const Sweep& sweep) {
  Table findings;
  for (const Subject& subject : sweep.subjects) {
    for (const Row& row : subject.isProgram() ? explainSlowness(subject, sweep) : Table()) {
      const bool isFirst = row["cause"] == "shortfall";
      printLine((isFirst ? "Why is " + row["kernel"] + " slow? " : "  - ") + row["finding"]);
      findings.push_back(row);
    }
  }
  if (findings.empty()) return sweep.run.remove("slowness.csv");
  sweep.run.write("slowness.csv", csvOf(findings));
  printLine("");
}

// ---- Caveats -----------------------------------------------------------------------------------

void noteCaveats(const Sweep& sweep) {
  const Table& results = sweep.results.all();
  if (threadsWaitedForCores(results) || threadsWaitedForCores(sweep.plainLoop.all())) {
    sweep.note(
        "OpenMP threads had to wait for cores (a busy machine, or too many THREADS), so some CPU "
        "timings are far too slow; a sweep under a new RUN times them again");
  }
  const auto wasNotPinned = [](const Row& row) {
    return !row["with_transfers_megatrials_per_second"].empty() &&
           row["with_pinned_transfers_megatrials_per_second"].empty();
  };
  if (anyOf(results, wasNotPinned))
    sweep.note(
        "the system would not pin the tables of some cells, so they have no rate with pinned "
        "transfers");
  for (const std::string& remark : remarksOnNoValue(sweep.run.facts())) sweep.note(remark);
  for (const std::string& remark : remarksOnLargestCount(results, sweep.run.facts()))
    sweep.note(remark);
  for (const Subject& subject : sweep.subjects) {
    if (sweep.isPartial(subject))
      sweep.note("SEARCH left out some cells of " + subject.file() +
                 ", so its best is the best found: a better one may exist");
  }
}

}  // namespace

void deriveFromTrials(const Sweep& sweep) {
  const Table probability =
      largestProbability(sweep.results.all(), sweep.run.table("kernels.csv"), sweep.run.facts());
  if (!probability.empty()) sweep.run.write("probability.csv", csvOf(probability));
}

void printFindingsOfTrials(const Sweep& sweep) {
  const Table& results = sweep.results.all();
  try {
    printWhySlow(sweep);
  } catch (const CellFailure& failure) {
    warn("could not look for why the program is slow: " + failure.cause);
  }
  for (const Row& row : sweep.run.table("probability.csv"))
    print(describeProbability(row, sweep.run.facts()));
  noteCaveats(sweep);
  judgePrograms(sweep, [&](const std::string& remark, bool isWrong) {
    sweep.run.addNote(remark);
    if (!isWrong) warn(remark);  // a wrong one has the last word, in the verdict
  });
  if (sweep.settings.wantsEnergy && anyOf(results, lacksEnergy))
    warn("some rows have no energy, for the card's counter failed or the card was busy; " +
         sweep.howToResume());
  const auto disturbed = countIf(results, isDisturbed);
  if (disturbed == 0) return;
  warn(format("%zu row(s) were disturbed, and are marked; %s when the GPU is quiet", disturbed,
              sweep.howToResume().c_str()));
}

std::string wrongProbabilities(const Sweep& sweep) {
  Strings remarks;
  judgePrograms(sweep, [&](const std::string& remark, bool isWrong) {
    if (isWrong) remarks.push_back(remark);
  });
  return join(remarks, ". And ");
}

// A user's program is no evidence, for its threads may be waiting for each other.
bool threadsWaitedForCores(const Table& results) {
  const auto workOf = [](const Row& row) { return row["kernel"] + ',' + row["numtrials"]; };
  std::map<std::string, double> secondsAlone;  // of several knob settings, the slowest
  for (const Row& row : results) {
    if (row["threads"] != "1") continue;
    secondsAlone[workOf(row)] = std::max(secondsAlone[workOf(row)], secondsOf(row));
  }
  return anyOf(results, [&](const Row& row) -> bool {
    const auto alone = secondsAlone.find(workOf(row));
    return row["timer"] != nameOf(Timer::Printed) && row.count("threads") > 1 &&
           alone != secondsAlone.end() && secondsOf(row) > 2 * alone->second + 0.001;
  });
}

}  // namespace mc
