// An estimate's result, and that of the cells of AXES: checked, in words, and as the run's files.
#include <algorithm>
#include <cmath>

#include "../../scenario/reference.h"
#include "../../util/files.h"
#include "../importance/findings.h"
#include "plan.h"

namespace mc {
namespace {

constexpr char kNotesFile[] = "estimate-axes.txt";

Strings axesOf(const RunFolder& run) { return split(run.facts()["estimate_axes"], " "); }

// Whether a row of that run's estimate.csv is of a cell.
bool isOfCell(const Row& estimate, const RunFolder& run) {
  return !axesOf(run).empty() && !estimate[axesOf(run)[0]].empty();
}

// The first axis runs along the graph. Each method and each value of the others has a curve.
Table curvesOf(const Table& estimates, const Strings& axes) {
  Table points;
  for (const Row& row : estimates) {
    if (row[axes[0]].empty()) continue;
    std::string curve = row["method"];
    for (size_t at = 1; at < axes.size(); ++at) curve += ' ' + axes[at] + '=' + row[axes[at]];
    points.push_back({{"curve", curve}, {"value", row[axes[0]]}});
    points.back().set(row.restrictedTo({"probability", "low", "high", "reference"}));
  }
  return points;
}

// By method, and then as the graph joins them.
void sortRows(Table& estimates, const Strings& axes) {
  const auto placeOf = [&](const Row& row) -> std::pair<std::string, std::vector<double>> {
    if (row[axes[0]].empty()) return {};
    std::vector<double> values;
    for (size_t at = 1; at <= axes.size(); ++at)
      values.push_back(row.number(axes[at % axes.size()]));
    return {row["method"], values};
  };
  sortBy(estimates, placeOf);
}

constexpr char kPredicted[] = "plain-predicted";

// With more than 12 digits if the interval's ends would otherwise run together.
std::string withDigits(double value, const HitCount& count) {
  const double needed = std::log10(count.estimate().high / count.halfWidth()) + 2;
  return format("%.*g", std::max(12, std::min(static_cast<int>(needed), 17)), value);
}

std::string sigmasOf(const HitCount& count, const Expectation& expected) {
  const double exact = expected.probability;
  if (expected.basis != Basis::Exact || exact <= 0 || exact >= 1) return "";
  return format("%.2f", (count.proportion() - exact) / count.standardErrorAt(exact));
}

Row estimateRow(const Plan& plan, const Totals& total) {
  const Row& facts = plan.run.facts();
  const HitCount count = plan.countOf(total);
  return {{"trials", std::to_string(count.trials())},
          {"hits", std::to_string(count.hits())},
          {"probability", withDigits(count.proportion(), count)},
          {"low", withDigits(count.estimate().low, count)},
          {"high", withDigits(count.estimate().high, count)},
          {"reference", facts["reference"]},
          {"reference_kind", facts["reference_kind"]},
          {"sigmas", sigmasOf(count, expectationIn(facts))},
          {"scenario", facts["scenario"]},
          {"seed", facts["seed"]},
          {"shards", std::to_string(plan.shards + (total.reached > plan.trials ? 1 : 0))},
          {"method", plan.method.name},
          {"seconds", std::isnan(total.seconds) ? "" : format("%.6f", total.seconds)}};
}

Row errorRow(const char* method, const HitCount& count, const Expectation& expected) {
  // A stated reference is too coarse to show an error smaller than its tolerance.
  const bool showsError = expected.basis == Basis::Exact || count.halfWidth() > expected.tolerance;
  const double error = std::fabs(count.proportion() - expected.probability);
  return {{"method", method},
          {"trials", std::to_string(count.trials())},
          {"half_width", format("%.6g", count.widenedHalfWidth())},
          {"error", showsError ? format("%.6g", error) : ""}};
}

// What plain sampling's half-width would be, which the probability alone decides.
Row predictedRow(double probability, uint64_t trials) {
  return {{"method", kPredicted},
          {"trials", std::to_string(trials)},
          {"half_width", format("%.6g", wilsonInterval(probability, trials).halfWidth())}};
}

// Format 1 has no such column, and only the plain method.
Table rowsToKeep(const Plan& plan, const char* file) {
  Table others;
  for (Row row : plan.run.table(file)) {
    if (row["method"].empty()) row.set("method", "plain");
    const bool isRewritten = row["method"] == plan.method.name || row["method"] == kPredicted;
    if (!isRewritten || isOfCell(row, plan.run)) others.push_back(row);
  }
  return others;
}

void writeTables(const Plan& plan, const std::vector<Totals>& totals, const std::string& folder) {
  Table estimates = rowsToKeep(plan, "estimate.csv");
  estimates.push_back(estimateRow(plan, totals.back()));
  replaceFile(folder + "/estimate.csv", csvOf(estimates, estimates.back()));

  Table errors = rowsToKeep(plan, "estimate-error.csv");
  for (const Totals& total : totals) {
    errors.push_back(
        errorRow(plan.method.name, plan.countOf(total), expectationIn(plan.run.facts())));
  }
  if (!hasRow(errors, {{"method", "plain"}})) {
    const double probability = plan.method.hitCountOf(totals.back()).proportion();
    for (const Totals& total : totals) errors.push_back(predictedRow(probability, total.reached));
  }
  replaceFile(folder + "/estimate-error.csv", csvOf(errors));
}

void writeNotes(const Plan& plan, const HitCount& count, const Strings& notes,
                const std::string& more, const std::string& folder) {
  std::string text = format("interval: %s\n", count.intervalName());
  if (plan.method.hasReplicates()) text += format("replicates: %u\n", plan.method.replicates);
  if (plan.hasGoal()) text += "tolerance: " + plan.tolerance + "\n";
  text += more;
  for (const std::string& note : notes) text += "note: " + note + "\n";
  replaceFile(folder + "/estimate-" + plan.method.name + ".txt", text);
}

void printInWords(const Plan& plan, const Totals& total) {
  const Row row = estimateRow(plan, total);
  const HitCount count = plan.countOf(total);
  printLine("Hits: " + row["hits"]);
  printLine("Probability: " + inWords(count.estimate()) + " from " + row["trials"] + " trials");
  print(describeNoValue(plan.run.facts()));
  printLine(describeReference(plan.run.facts()));
  if (!row["sigmas"].empty()) printLine("Difference: " + row["sigmas"] + " standard errors");
  printLine(
      format("Half-width: %.3g (%s, %s's interval", count.widenedHalfWidth(), plan.method.name,
             count.intervalName()) +
      (plan.method.hasReplicates() ? format(" from %u replicates)", plan.method.replicates) : ")") +
      (std::isnan(total.seconds) ? "" : format(", after %.3g seconds of counting", total.seconds)));
}

// Gives whether they spoil the estimate.
bool accountForAccidents(const Plan& plan, const Totals& total, Strings& notes, Strings& errors) {
  const HitCount count = plan.countOf(total);
  const double nanHits = plan.method.hitCountOf(total, kNanHit).proportion();
  const double doubtful = plan.method.hitCountOf(total, kDoubtful).proportion();
  if (matters(nanHits, count.halfWidth())) {
    notes.push_back(
        format("%.3g%% of the probability comes from trials whose value is NaN, which the scenario "
               "calls hits.",
               100 * nanHits / count.proportion()));
  }
  const double hidden = plan.run.facts().number("hidden_overflow");
  if (hidden > doubtful && matters(hidden, count.halfWidth())) {
    errors = {adviceOnHiddenOverflow(hidden, plan.run.facts()["hidden_overflow_trial"])};
    return true;
  }
  if (!matters(doubtful, count.halfWidth())) return false;
  const std::string cause =
      format(
          "The formula's value is NaN or infinite with a probability of %.3g. Those trials could "
          "be hits or misses, so the interval is that much wider. ",
          doubtful) +
      adviceOnAccidents(join(readLines(plan.examplePath()), ""));
  if (doubtful > count.halfWidth()) {
    errors = {cause};  // any other doubt may only follow from this one
  } else {
    notes.push_back(cause);
  }
  return doubtful > count.halfWidth();
}

}  // namespace

bool gatherCells(const RunFolder& run, Method method, const Strings& cells,
                 const std::string& folder) {
  Table estimates = run.table("estimate.csv");
  Strings notes = readLines(run.pathOf(kNotesFile));
  Row heading;
  bool isWhole = true;
  for (const std::string& cell : cells) {
    const RunFolder own(run.pathOf("axes/" + cell));
    Row key = listsIn(replaced(cell, ",", " "));
    key.set("method", method.name);
    const std::string start = format("note: With %s and METHOD=%s: ", cell.c_str(), method.name);
    estimates = without(estimates, [&](const Row& row) { return matches(row, key); });
    notes = without(notes, [&](const std::string& note) { return contains(note, start); });

    const Row found = rowWhere(own.table("estimate.csv"), {{"method", method.name}});
    if (found.empty()) {
      printLine(cell + ": no estimate");
      notes.push_back(start + "There is no estimate.");
      isWhole = false;
      continue;
    }
    heading = found;
    estimates.push_back(found);
    estimates.back().set(key);
    std::string mark;
    for (const std::string& line : readLines(own.pathOf(format("estimate-%s.txt", method.name)))) {
      const std::string note = "note: ";
      if (!startsWith(line, note)) continue;
      notes.push_back(start + line.substr(note.size()));
      mark = format(", but see %s", kNotesFile);
    }
    const Estimate estimate = {heading.number("probability"), heading.number("low"),
                               heading.number("high")};
    printLine(format("%s: %s%s", cell.c_str(), inWords(estimate).c_str(), mark.c_str()));
  }
  if (heading.empty()) return false;

  sortRows(estimates, axesOf(run));
  replaceFile(folder + "/estimate.csv", csvOf(estimates, heading));
  replaceFile(folder + "/estimate-axes.csv", csvOf(curvesOf(estimates, axesOf(run))));
  replaceFile(folder + '/' + kNotesFile, join(notes, "\n") + (notes.empty() ? "" : "\n"));
  return isWhole;
}

bool addUp(const Plan& plan, const std::string& folder) {
  const Row& facts = plan.run.facts();
  std::vector<Totals> totals = plan.allTotals();
  const HitCount count = plan.countOf(totals.back());
  const std::string missed = plan.hasGoal() ? plan.goal().shortfall(count) : "";

  // The search measures the resolution anew, since its inputs are not drawn from strata.
  Accuracy accuracy = accuracyIn(facts);
  importance::Assessment search = {};
  if (plan.method.isWeighted) {
    search = importance::assess(plan.run, totals.back(), count.estimate());
    totals.back().seconds += search.seconds;
    accuracy.ofInputs = 0;
  }
  Strings errors = search.doubts;
  Strings notes = remarksOn(count, expectationIn(facts), accuracy);
  if (accountForAccidents(plan, totals.back(), notes, errors))
    search.summary = search.facts = "";  // its regions may be where the formula fails
  if (errors.empty()) {
    requirePlausible(count, expectationIn(facts), "the check failed on all the shards together: ");
    for (uint64_t number = 1; number <= plan.shards; ++number)
      plan.requirePlausibleShard(plan.shard(number));
  }
  if (!missed.empty()) errors.push_back(missed);

  printInWords(plan, totals.back());
  print(search.summary);
  const bool isRough = plan.hasGoal() ? !missed.empty() : count.hits() < 100;
  if (isRough && needsImportance(plan.method, count)) printLine(kImportanceAdvice);
  for (const std::string& note : notes) warn(note);
  for (const std::string& error : errors) {
    std::fprintf(stderr, "error: %s\n", error.c_str());
    notes.push_back(error);
  }
  writeTables(plan, totals, folder);
  writeNotes(plan, count, notes, search.facts, folder);
  return errors.empty();
}

}  // namespace mc
