#include "findings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "../../scenario/reference.h"
#include "../../stats/intervals.h"
#include "../../util/process.h"
#include "../../util/text.h"
#include "../program/verdict.h"
#include "../row.h"

namespace mc {

Table largestProbability(const Table& results, const Table& kernels) {
  const auto isProgram = [&](const Row& row) {
    return !rowsWhere(
                kernels,
                {{"source", "program"}, {"backend", row["backend"]}, {"kernel", row["kernel"]}})
                .empty();
  };
  const auto rank = [&](const Row& row) {
    return std::make_tuple(!row["probability"].empty(), isProgram(row),
                           isProgram(row) && row["backend"] == nameOf(Backend::Cuda),
                           row["check"] == nameOf(Check::Failed), row.count("numtrials"));
  };
  const auto largest =
      std::max_element(results.begin(), results.end(),
                       [&](const Row& a, const Row& b) { return rank(a) < rank(b); });
  if (largest == results.end() || (*largest)["probability"].empty()) return {};

  const double probability = largest->number("probability");
  const auto intervalAt = [&](double share) {
    return wilsonInterval(std::min(std::max(share, 0.0), 1.0), largest->count("numtrials"));
  };
  return {{{"probability", format("%.12g", probability)},
           {"low", format("%.12g", intervalAt(probability - roundingOf(*largest)).low)},
           {"high", format("%.12g", intervalAt(probability + roundingOf(*largest)).high)},
           {"trials", (*largest)["numtrials"]}}};
}

std::string describeProbability(const Row& probability, const Row& facts) {
  const Estimate estimate = {probability.number("probability"), probability.number("low"),
                             probability.number("high")};
  return "Probability: " + inWords(estimate) + " from " + probability["trials"] + " trials\n" +
         describeNoValue(facts) + describeReference(facts) + '\n';
}

std::vector<std::string> remarksOnLargestCount(const Table& results, const Row& facts) {
  Row largest;
  for (const Row& row : results) {
    if (!row["hits"].empty() && row.count("numtrials") > largest.count("numtrials")) largest = row;
  }
  if (largest.fields().empty()) return {};
  Strings remarks = remarksOn({largest.count("hits"), largest.count("numtrials")},
                              expectationIn(facts), accuracyIn(facts));
  if (facts["has_hit"] == "no") {
    remarks.emplace_back(
        "This scenario returns a value alone, so the sweep counts a value above 0 as a hit. `make "
        "outcomes` gives its mean and percentiles.");
  }
  return remarks;
}

std::vector<std::string> remarksOnPinning(const Table& results) {
  for (const Row& row : rowsWhere(results, {{"with_pinned_transfers_megatrials_per_second", ""}})) {
    if (!row["with_transfers_megatrials_per_second"].empty())
      return {
          "the system would not pin the tables of some cells, so they have no rate with pinned "
          "transfers"};
  }
  return {};
}

bool hasProgram(const Row& facts) { return !facts["program_source"].empty(); }
std::string slownessProgram() { return environmentValue("LIBRARY_DIR") + "/slowness"; }

void printWhySlow() {
  const Finished finished = runToEnd({{slownessProgram()}, {}, ""});
  print(finished.output);
  for (const std::string& line : split(finished.errors, "\n")) warn(line);
}

// A user's program is no evidence, for its threads may be waiting for each other.
bool threadsWaitedForCores(const Table& results) {
  const auto workOf = [](const Row& row) { return row["kernel"] + ',' + row["numtrials"]; };
  std::map<std::string, double> secondsAlone;  // of several knob settings, the slowest
  for (const Row& row : results) {
    if (row["threads"] != "1") continue;
    secondsAlone[workOf(row)] = std::max(secondsAlone[workOf(row)], secondsOf(row));
  }
  return std::any_of(results.begin(), results.end(), [&](const Row& row) -> bool {
    const auto alone = secondsAlone.find(workOf(row));
    return row["timer"] != nameOf(Timer::Printed) && row.count("threads") > 1 &&
           alone != secondsAlone.end() && secondsOf(row) > 2 * alone->second + 0.001;
  });
}

}  // namespace mc
