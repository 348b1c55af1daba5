#include "verdict.h"

#include <algorithm>
#include <cmath>

#include "../../scenario/reference.h"
#include "../row.h"

namespace mc {
namespace {

bool fits(double probability, double rounding, uint64_t trials, Expectation expected) {
  if (!(probability >= 0 && probability <= 1)) return false;
  expected.tolerance += rounding;
  const double hits = std::round(probability * static_cast<double>(trials));
  return isPlausible({static_cast<uint64_t>(hits), trials}, expected);
}

std::string variablesFor(const Row& entry, const Row& facts) {
  std::string table = entry["table"] == "PROJECT1" ? "PROJECT1=1" : "PROJECT1=0";
  if (entry["scenario"] == facts["scenario"]) return table;
  return "SCENARIO=" + entry["scenario"] + (entry["table"] == "PROJECT1" ? " " + table : "");
}

}  // namespace

Check checkOf(const PrintedResult& printed, uint64_t trials, const Expectation& expected) {
  if (!printed.hasProbability) return Check::None;
  if (!fits(printed.probability, 0.5 * std::pow(0.1, printed.decimals), trials, expected))
    return Check::Failed;
  return expected.basis == Basis::None ? Check::None : Check::Probability;
}

double roundingOf(const Row& row) {
  const std::string& text = row["probability"];
  if (!row["hits"].empty()) return 0;
  const size_t point = text.find('.');
  return 0.5 * std::pow(0.1, point == std::string::npos ? 0 : text.size() - point - 1);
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
  if (worst["probability"].empty()) return sentence + "one is not between 0 and 100%";
  sentence +=
      format("%.4g%% from %s trials, where %.4g%% is expected", 100 * worst.number("probability"),
             worst["numtrials"].c_str(), 100 * facts.number("reference"));
  for (const Row& entry : catalogue) {
    const Expectation other = {Basis::Stated, entry.number("reference"), entry.number("tolerance")};
    const bool allFit = std::all_of(printed.begin(), printed.end(), [&](const Row& row) {
      return fits(row.number("probability"), roundingOf(row), row.count("numtrials"), other);
    });
    if (!allFit) continue;
    sentence += format(". It fits the %s ranges of %s (%.4g%%): if that is its problem, set %s",
                       entry["table"].c_str(), entry["scenario"].c_str(), 100 * other.probability,
                       variablesFor(entry, facts).c_str());
  }
  return sentence;
}

}  // namespace mc
