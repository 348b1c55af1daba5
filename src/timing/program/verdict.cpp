#include "verdict.h"

#include <algorithm>
#include <cmath>

#include "../../scenario/reference.h"
#include "../row.h"

namespace mc {
namespace {

// A share with no decimals was not rounded: it is what dividing two integers gives.
double roundingAt(int decimals) { return decimals <= 0 ? 0 : 0.5 * std::pow(0.1, decimals); }

bool fits(double probability, double rounding, uint64_t trials, Expectation expected) {
  if (!(probability >= 0 && probability <= 1)) return false;
  expected.tolerance += rounding;
  const double hits = std::round(probability * static_cast<double>(trials));
  return isPlausible({static_cast<uint64_t>(hits), trials}, expected);
}

}  // namespace

Check checkOf(const PrintedResult& printed, uint64_t trials, const Expectation& expected) {
  if (!printed.hasProbability) return Check::None;
  if (!fits(printed.probability, roundingAt(printed.decimals), trials, expected))
    return Check::Failed;
  return expected.basis == Basis::None ? Check::None : Check::Probability;
}

double roundingOf(const Row& row) {
  const std::string& text = row["probability"];
  const size_t point = text.find('.');
  return !row["hits"].empty() || point == std::string::npos
             ? 0
             : roundingAt(static_cast<int>(text.size() - point - 1));
}

Expectation expectationForPrograms(const Row& facts) {
  if (facts["counted_trials"].empty()) return expectationIn(facts);
  const HitCount count(facts.count("counted_hits"), facts.count("counted_trials"));
  return {Basis::Stated, count.proportion(), 3 * count.halfWidth()};  // some six standard errors
}

// The probability is the one that fits what is expected, or else the
// one that stays put from cell to cell, as a rate does not.
int probabilityAmongPairs(const std::vector<PrintedResult>& results,
                          const std::vector<uint64_t>& trials, const Expectation& expected) {
  const auto readAs = [&](size_t cell, int which) -> PrintedResult {
    PrintedResult result = results[cell];
    setProbability(result.unclearPair[which], result);
    return result;
  };
  const auto allFit = [&](int which, const Expectation& with) -> bool {
    bool fit = true;
    for (size_t cell = 0; cell < results.size(); ++cell)
      fit = fit && checkOf(readAs(cell, which), trials[cell], with) != Check::Failed;
    return fit;
  };
  const auto staysPut = [&](int which) -> bool {
    const size_t largest = std::max_element(trials.begin(), trials.end()) - trials.begin();
    const PrintedResult there = readAs(largest, which);
    const double doubt =
        roundingAt(there.decimals) + 3 * wilsonInterval(0.5, trials[largest]).halfWidth();
    return allFit(which, {Basis::Stated, there.probability, doubt});
  };
  if (allFit(0, expected) != allFit(1, expected)) return allFit(0, expected) ? 0 : 1;
  if (staysPut(0) != staysPut(1)) return staysPut(0) ? 0 : 1;
  return kEitherOfPair;
}

std::string explainProbabilities(const Table& rows, const Row& facts, const Table& catalogue) {
  Table wrong;
  Table printed;
  for (const Row& row : rows) {
    if (row["check"] == nameOf(Check::Failed)) wrong.push_back(row);
    if (!row["probability"].empty()) printed.push_back(row);
  }
  const char* name = rows.front()["kernel"].c_str();
  if (wrong.empty()) {
    return printed.empty() ? format("%s prints no probability, so nothing was checked", name) : "";
  }

  const Row& worst = *std::max_element(wrong.begin(), wrong.end(), [](const Row& a, const Row& b) {
    return a.count("numtrials") < b.count("numtrials");
  });
  std::string sentence =
      format("%s gives a wrong probability in %zu of %zu cells: ", name, wrong.size(), rows.size());
  if (worst["probability"].empty()) return sentence + "one is not a number between 0 and 100%";
  sentence +=
      format("%.4g%% from %s trials, where %.4g%% is expected", 100 * worst.number("probability"),
             worst["numtrials"].c_str(), 100 * expectationForPrograms(facts).probability);
  // A figure that fits another scenario is no evidence: a snowball with no radians gives the
  // castle's.
  sentence += ". It should have the formula of " + facts["scenario"] + ", and the ranges " +
              facts["ranges"];
  for (const Row& entry : rowsWhere(catalogue, {{"scenario", facts["scenario"]}})) {
    const Expectation other = {Basis::Stated, entry.number("reference"), entry.number("tolerance")};
    const bool allFit = std::all_of(printed.begin(), printed.end(), [&](const Row& row) {
      return fits(row.number("probability"), roundingOf(row), row.count("numtrials"), other);
    });
    if (allFit)
      sentence +=
          ". Its figure is what the " + entry["table"] + " ranges give, so look at which it uses";
  }
  return sentence;
}

}  // namespace mc
