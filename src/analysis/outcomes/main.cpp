// `make outcomes`: decides what to reduce, and writes what that shows. Workers run the trials.
#include <algorithm>
#include <cmath>
#include <utility>

#include "../../sampling/options.h"
#include "../../scenario/overflow.h"
#include "../../scenario/reference.h"
#include "../../scenario/resolution.h"
#include "../../util/files.h"
#include "../../util/text.h"
#include "../runner.h"
#include "findings.h"

namespace mc {
namespace outcomes {
namespace {

// What lets `make outcomes` resume. It asks for the same tasks each time, so a file of every task's
// totals is all that it needs: a line for each, as "TASK:TOTALS".
class Journal {
 public:
  // Reads the file, or makes it. A line that is damaged counts as none.
  Journal(std::string path, Runner& runner, double expectedEvaluations)
      : path_(std::move(path)), runner_(runner), evaluationsLeft_(expectedEvaluations) {
    for (const std::string& line : readLines(path_)) {
      lines_[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 1);
    }
    if (!exists(path_)) save();
  }

  bool isResumed() const { return !lines_.empty(); }

  // Runs only what the file lacks of the task.
  Totals totalsOf(const Task& task) {
    Totals& totals = totals_.emplace(textOf(task), savedTotals(task)).first->second;
    const Range trials = task.batch.trials;
    if (totals.reached < trials.end && task.batch.replicate == 0) {
      const std::string cause = runner_.check(task);
      if (!cause.empty()) fail("the check failed on %s", cause.c_str());
    }
    runner_.expect(evaluationsLeft_ -
                   static_cast<double>(totals.reached - trials.begin) * task.evaluations);
    runner_.finish(task, totals, [this] { save(); });
    evaluationsLeft_ -= static_cast<double>(trials.size()) * task.evaluations;
    return totals;
  }

 private:
  Totals savedTotals(const Task& task) const {
    try {
      return parseTotals(lines_.at(textOf(task)), emptyTotals(task));
    } catch (const std::exception&) {
      return emptyTotals(task);
    }
  }

  void save() const {
    std::string text;
    for (const auto& entry : totals_) text += entry.first + ':' + textOf(entry.second) + '\n';
    replaceFile(path_, text);
  }

  std::string path_;
  Runner& runner_;
  double evaluationsLeft_;
  std::map<std::string, std::string> lines_;  // as read
  std::map<std::string, Totals> totals_;
};

// ---- The findings as text for the terminal ------------------------------------------------------

constexpr size_t kMostInputsListed = 12;

std::string lineOf(const std::string& name, Estimate estimate, int width) {
  const bool hasInterval = !std::isnan(estimate.low) || !std::isnan(estimate.high);
  const auto shown = [&](double number) {
    return std::isnan(number)
               ? "unknown"
               : format("%.*g", hasInterval ? digitsSupportedBy(estimate) : 4, number + 0.0);
  };
  const std::string interval =
      hasInterval ? shown(estimate.low) + " to " + shown(estimate.high) : "no interval";
  return format("  %-*s %14s   %s\n", width, name.c_str(), shown(estimate.value).c_str(),
                std::isnan(estimate.value) ? "" : interval.c_str());
}

std::string statisticsOf(const Findings& findings, const InputLayout& layout) {
  std::string text = format("Outcomes of %" PRIu64 " trials (%s), with 95%% intervals:\n",
                            findings.sampling.trials, findings.sampling.method.name);
  const int width = findings.shortfalls.empty() ? 12 : 22;
  for (const Statistic& statistic : findings.statisticsOfValue()) {
    text += lineOf(statistic.name, statistic.estimate, width);
  }
  text += lineOf("no value", findings.tally.noValue, width);
  return layout.hasHit ? text + lineOf("probability", findings.probability(), width) : text;
}

std::string listOf(const Strings& lines) {
  const size_t listed = std::min(lines.size(), kMostInputsListed);
  const std::string text = join({lines.data(), lines.data() + listed}, "");
  return lines.size() > listed ? text + format("  and %zu more\n", lines.size() - listed) : text;
}

std::string indicesOf(Sensitivity sensitivity, const InputLayout& layout) {
  std::vector<FactorIndices>& ranked = sensitivity.indices;
  if (ranked.empty()) return "";
  sortBy(ranked, [](const FactorIndices& each) { return -each.total.value; });
  const auto roundedUp = [](Estimate index) { return std::ceil(index.halfWidth() * 1e4) / 1e4; };
  int width = 12;
  for (const FactorIndices& indices : ranked)
    width = std::max(width, static_cast<int>(indices.input.size()));
  const Strings lines = mapped(ranked, [&](const FactorIndices& indices) {
    return format("  %-*s %7.4f +- %.4f  %7.4f +- %.4f\n", width, indices.input.c_str(),
                  indices.first.value, roundedUp(indices.first), indices.total.value,
                  roundedUp(indices.total));
  });
  const char* which =
      sensitivity.quantity == Quantity::Hit
          ? "These indices are of the hit, not of the value.\n"
          : "These indices are of the value. SENSITIVITY=hit gives those of the hit.\n";
  return format("Each input's share of the %s's variance, from %" PRIu64 " pairs of trials:\n",
                nameOf(sensitivity.quantity), sensitivity.pairs) +
         format("  %-*s  %-18s %s\n", width, "", "first-order", "total") + listOf(lines) +
         (layout.hasHit ? which : "");
}

// A band, or all those that hold the same values of a discrete input.
struct Stretch {
  std::string values;
  SlotCount count;

  double share() const {
    return static_cast<double>(count.hits) / static_cast<double>(count.trials);
  }
};

std::string valuesIn(BandEnds ends) {
  return ends.isMixed() ? format(" (at a mix of %.7g to %.7g)", ends.low, ends.high)
                        : format(" (at %.7g)", ends.low);
}

std::string bandsOf(const Findings& findings, const InputLayout& layout) {
  Strings lines;
  for (int at = 0; at < layout.bandedDimensions(); ++at) {
    const Dimension& dimension = layout.dimensions[at];
    std::vector<Stretch> stretches;
    for (int band = 0; band < kBandsPerInput; ++band) {
      const SlotCount count = countIn(findings.tally.totals, slotOfBand(at, band));
      if (count.trials == 0) continue;
      const std::string values =
          dimension.bandEnds.empty() ? "" : valuesIn(dimension.bandEnds[band]);
      if (stretches.empty() || values.empty() || values != stretches.back().values)
        stretches.push_back({values, {0, 0}});
      stretches.back().count.trials += count.trials;
      stretches.back().count.hits += count.hits;
    }
    const auto ends = std::minmax_element(
        stretches.begin(), stretches.end(),
        [](const Stretch& a, const Stretch& b) { return a.share() < b.share(); });
    lines.push_back(format("  %-12s %7.3g%s to %.3g%s\n", dimension.name.c_str(),
                           ends.first->share(), ends.first->values.c_str(), ends.second->share(),
                           ends.second->values.c_str()));
  }
  return lines.empty() ? "" : "Hit probability across each input's range:\n" + listOf(lines);
}

std::string summaryOf(const Findings& findings, const InputLayout& layout) {
  std::string text = statisticsOf(findings, layout) + indicesOf(findings.sensitivity, layout) +
                     bandsOf(findings, layout);
  for (const auto& topic : findings.notes) {
    for (const std::string& note : topic.second) text += "Note: " + note + "\n";
  }
  return text;
}

Findings findWith(const Strings& workers, const std::string& journalPath, const Question& question,
                  const InputLayout& layout, std::string& trialInDoubt) {
  Runner runner(workers, [&](const std::string& trial) { trialInDoubt = trial; });
  Journal journal(journalPath, runner, workOfOutcomes(question.sampling, layout));
  printLine(format("%s %" PRIu64 " trials on: %s",
                   journal.isResumed() ? "Going on with" : "Tallying", question.sampling.trials,
                   runner.names().c_str()));
  return findOutcomes([&](const Task& task) { return journal.totalsOf(task); }, question, layout);
}

void checkAgainstScenario(Findings& findings, const InputLayout& layout) {
  if (!layout.hasHit || findings.failsByAccident) return;
  HitCount& count = findings.tally.checkpoints.back().count;
  requirePlausible(count, expectation());
  count.allowFor(shiftByInputs(count, expectation(), accuracy()));
  append(findings.notes[Topic::Probability], remarksOn(count, expectation(), accuracy()));
}

// Its value could be anything, so not one such trial may be likely.
void requireNoHiddenOverflow(uint64_t trials) {
  const HiddenOverflow found = findHiddenOverflow(scenarioInputs(), scenarioValueAt);
  if (found.probability * static_cast<double>(trials) < 0.1) return;
  fail("%s", adviceOnHiddenOverflow(found.probability, trialInWords(found.example.data())).c_str());
}

int runCommand(int argc, char** argv) {
  Method method = {};
  uint64_t wanted = 0;
  Strings workers;
  std::string sensitivity;
  std::string percents;
  std::string journalPath;
  std::string folder;
  parseOptions(argc, argv,
               "Finds the range of outcomes. With no worker it only checks its options.",
               {methodOption(method), trialsOption(wanted), workerOption(workers),
                textOption("sensitivity", "WHICH", "give the indices of the value, or of the hit",
                           sensitivity),
                textOption("percentiles", "LIST", "give these too", percents),
                textOption("journal", "FILE", "keep the work so far there", journalPath),
                textOption("output", "FOLDER", "write the files there", folder)});
  const std::vector<double> asked = parsePercents(percents);
  if (workers.empty()) return 0;
  const Sampling sampling = {method, method.usableTrials(wanted)};
  if (sampling.trials != wanted) {
    printLine(format("METHOD=%s takes %u replicates of a power of two: using %" PRIu64 " trials",
                     method.name, method.replicates, sampling.trials));
  }

  requireNoHiddenOverflow(sampling.trials);
  const InputLayout layout = scenarioLayout();
  const Question question = {sampling, asked, sensitivity,
                             probeValue(scenarioInputs(), scenarioValueAt, sampling.trials)};
  std::string trialInDoubt;
  Findings findings = findWith(workers, journalPath, question, layout, trialInDoubt);
  clearProgress();
  checkAgainstScenario(findings, layout);
  for (const Field& file : filesOf(findings, layout, expectation()))
    replaceFile(folder + '/' + file.column, file.text);
  print(summaryOf(findings, layout));
  if (findings.failsByAccident)
    fail(
        "trials that the formula cannot work out could move these figures by more than their "
        "intervals. %s",
        adviceOnAccidents(trialInDoubt).c_str());
  if (findings.refusesIndices)
    fail("SENSITIVITY=%s cannot be given, for the cause in the note above", sensitivity.c_str());
  return 0;
}

}  // namespace
}  // namespace outcomes

int run(int argc, char** argv) { return outcomes::runCommand(argc, argv); }

}  // namespace mc
