#include "totals.h"

#include <algorithm>
#include <cmath>

#include "../study/facts.h"
#include "../study/files.h"
#include "../study/remarks.h"
#include "../study/statistics.h"
#include "../study/text.h"

namespace mc {
namespace {

constexpr char kPredicted[] = "plain-predicted";

// With more digits than `least` if the interval's ends would otherwise run together.
std::string figure(double value, const Answer& answer, int least) {
  const double needed = std::log10(answer.high / answer.halfWidth) + 2;
  return format("%.*g", std::max(least, std::min(static_cast<int>(needed), 17)), value);
}

// Independent trials have the standard error that the exact value gives them.
std::string sigmasOf(Method method, const Tally& total, const Expectation& expected) {
  const double exact = expected.probability;
  if (expected.basis != Basis::Exact || exact <= 0 || exact >= 1) return "";
  const Answer answer = rulesOf(method).answerFrom(total);
  const double binomial = std::sqrt(exact * (1 - exact) / static_cast<double>(total.reached));
  return format("%.2f", (answer.probability - exact) /
                            (method == Method::Plain ? binomial : answer.standardError));
}

// What plain sampling's half-width would be, which the probability alone decides.
Table predictedRows(const std::vector<Tally>& totals) {
  const double probability = rulesOf(Method::Sobol).answerFrom(totals.back()).probability;
  Table rows;
  for (const Tally& total : totals) {
    const Confidence interval = wilsonInterval(probability, total.reached);
    rows.push_back({{"method", kPredicted},
                    {"trials", std::to_string(total.reached)},
                    {"half_width", format("%.6g", (interval.high - interval.low) / 2)}});
  }
  return rows;
}

// Format 1 has no such column, and only the plain method.
Table rowsOfOtherMethods(const std::string& path, Method method) {
  Table others;
  for (Row row : readTable(path)) {
    if (row["method"].empty()) row.set("method", nameOf(Method::Plain));
    if (row["method"] != nameOf(method) && row["method"] != kPredicted) others.push_back(row);
  }
  return others;
}

void append(const Table& rows, Table& table) {
  table.insert(table.end(), rows.begin(), rows.end());
}

void writeTables(const Plan& plan, const Row& row, const std::vector<Tally>& totals,
                 const Expectation& expected, const std::string& folder) {
  Table estimates = rowsOfOtherMethods(plan.runFolder + "/estimate.csv", plan.method);
  estimates.push_back(row);
  replaceFile(folder + "/estimate.csv", csvOf(estimates, row));

  Table errors = rowsOfOtherMethods(plan.runFolder + "/estimate-error.csv", plan.method);
  const bool sobolAlone = errors.empty() && plan.method == Method::Sobol;
  append(errorRows(plan.method, totals, expected), errors);
  if (sobolAlone) append(predictedRows(totals), errors);
  replaceFile(folder + "/estimate-error.csv", csvOf(errors));
}

void writeNotes(const Plan& plan, const std::vector<std::string>& notes,
                const std::string& folder) {
  const Rules& rules = rulesOf(plan.method);
  std::string text = format("interval: %s\n", rules.interval);
  if (rules.replicates > 1) text += format("replicates: %d\n", rules.replicates);
  if (plan.hasGoal()) text += "tolerance: " + plan.tolerance + "\n";
  for (const std::string& note : notes) text += "note: " + note + "\n";
  replaceFile(folder + "/estimate-" + nameOf(plan.method) + ".txt", text);
}

void printInWords(const Plan& plan, const Row& row, const Tally& total, const Row& facts) {
  const Rules& rules = rulesOf(plan.method);
  const Answer answer = rules.answerFrom(total);
  printLine("Hits: " + row["hits"]);
  printLine("Probability: " + figure(answer.probability, answer, 9) + " (95% interval " +
            figure(answer.low, answer, 9) + " to " + figure(answer.high, answer, 9) + ") from " +
            row["trials"] + " trials");
  printLine(describeReference(facts));
  if (!row["sigmas"].empty()) printLine("Difference: " + row["sigmas"] + " standard errors");
  printLine(
      format("Half-width: %.3g (%s, %s's interval", answer.halfWidth, nameOf(plan.method),
             rules.interval) +
      (rules.replicates > 1 ? format(" from %d replicates)", rules.replicates) : ")") +
      (std::isnan(total.seconds) ? "" : format(", after %.3g seconds of counting", total.seconds)));
}

std::vector<std::string> remarksFor(Method method, const Row& facts, const Tally& total) {
  const Answer answer = rulesOf(method).answerFrom(total);
  return method == Method::Plain ? remarksOnCount(expectationIn(facts), accuracyIn(facts),
                                                  sumOf(total.hits), total.reached)
                                 : remarksOn(expectationIn(facts), accuracyIn(facts),
                                             answer.probability, answer.halfWidth);
}

}  // namespace

Row estimateRow(const Plan& plan, const Row& facts, const Tally& total) {
  const Answer answer = rulesOf(plan.method).answerFrom(total);
  return {{"trials", std::to_string(total.reached)},
          {"hits", std::to_string(sumOf(total.hits))},
          {"probability", figure(answer.probability, answer, 12)},
          {"low", figure(answer.low, answer, 12)},
          {"high", figure(answer.high, answer, 12)},
          {"reference", facts["reference"]},
          {"reference_kind", facts["reference_kind"]},
          {"sigmas", sigmasOf(plan.method, total, expectationIn(facts))},
          {"scenario", facts["scenario"]},
          {"seed", facts["seed"]},
          {"shards", std::to_string(plan.shards + (total.reached > plan.trials ? 1 : 0))},
          {"method", nameOf(plan.method)},
          {"seconds", std::isnan(total.seconds) ? "" : format("%.6f", total.seconds)}};
}

Table errorRows(Method method, const std::vector<Tally>& totals, const Expectation& expected) {
  Table rows;
  for (const Tally& total : totals) {
    const Answer answer = rulesOf(method).answerFrom(total);
    const double error = std::fabs(answer.probability - expected.probability);
    rows.push_back(
        {{"method", nameOf(method)},
         {"trials", std::to_string(total.reached)},
         {"half_width", format("%.6g", answer.halfWidth)},
         // A stated reference is too coarse to show an error smaller than its tolerance.
         {"error", expected.basis == Basis::Exact || answer.halfWidth > expected.tolerance
                       ? format("%.6g", error)
                       : ""}});
  }
  return rows;
}

bool addUp(const Plan& plan, const std::string& folder) {
  const Row facts = readFacts(plan.runFolder);
  const Expectation expected = expectationIn(facts);
  const std::vector<Tally> totals = plan.allTotals();
  const Tally& total = totals.back();
  const std::string missed = plan.hasGoal() ? shortfall(plan.method, plan.goal(), total) : "";
  requireNearReference("the shards add up to", plan.method, total, expected);
  for (uint64_t number = 1; number <= plan.shards; ++number) {
    requirePlausibleShard(plan.shard(number), plan.method, expected);
  }

  const Row row = estimateRow(plan, facts, total);
  std::vector<std::string> notes = remarksFor(plan.method, facts, total);
  printInWords(plan, row, total, facts);
  for (const std::string& note : notes) std::fprintf(stderr, "warning: %s\n", note.c_str());
  if (!missed.empty()) {
    std::fprintf(stderr, "error: %s\n", missed.c_str());
    notes.push_back(missed);
  }
  writeTables(plan, row, totals, expected, folder);
  writeNotes(plan, notes, folder);
  return missed.empty();
}

}  // namespace mc
