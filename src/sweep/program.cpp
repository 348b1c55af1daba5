#include "program.h"

#include <algorithm>
#include <cmath>

#include "../study/checks.h"
#include "../study/facts.h"
#include "../study/row.h"
#include "../study/text.h"

namespace mc {
namespace {

bool fits(double probability, double rounding, uint64_t trials, Expectation expected) {
  if (probability < 0 || probability > 1) return false;
  expected.tolerance += rounding;
  const double hits = probability * static_cast<double>(trials) + 0.5;
  return isPlausible(static_cast<uint64_t>(hits), trials, expected);
}

Check checkOf(const Row& printed, uint64_t trials, const Expectation& expected) {
  if (printed["probability"].empty()) return Check::None;
  if (!fits(printed.number("probability"), printed.number("half_last_digit"), trials, expected)) {
    return Check::Failed;
  }
  return expected.basis == Basis::None ? Check::None : Check::Probability;
}

// The digits keep how finely it was printed: 22.50% stays 0.2250.
std::string withItsDigits(const Row& printed) {
  if (printed["probability"].empty()) return "";
  const auto digits = std::lround(-std::log10(2 * printed.number("half_last_digit")));
  return format("%.*f", static_cast<int>(digits), printed.number("probability"));
}

void requireAsBuilt(const char* verb, const std::string& seen, const char* name,
                    const std::string& given) {
  if (seen.empty() || seen == given) return;
  fail("it was built with -D%s=%s and %s %s, so it ignores or redefines %s", name, given.c_str(),
       verb, seen.c_str(), name);
}

std::string variablesFor(const Row& entry, const Row& facts) {
  std::string table = entry["table"] == "PROJECT1" ? "PROJECT1=1" : "PROJECT1=0";
  if (entry["scenario"] == facts["scenario"]) return table;
  return "SCENARIO=" + entry["scenario"] + (entry["table"] == "PROJECT1" ? " " + table : "");
}

}  // namespace

double roundingOf(const Row& row) {
  const std::string& text = row["probability"];
  if (!row["hits"].empty()) return 0;
  const size_t point = text.find('.');
  return 0.5 * std::pow(0.1, point == std::string::npos ? 0 : text.size() - point - 1);
}

Row readPrinted(const std::string& words) {
  const std::vector<std::string> values = split(words, ' ');
  Row printed;
  size_t at = 0;
  for (const char* name : {"rate", "probability", "half_last_digit", "size", "trials"}) {
    const std::string& value = values.at(at++);
    printed.set(name, value == "-" ? "" : value);
  }
  return printed;
}

Row programRow(const SweepCell& cell, const Row& printed, const Table& timed, const Row& facts) {
  const bool onGpu = cell.backend == nameOf(Backend::Cuda);
  requireAsBuilt("printed", printed["size"], onGpu ? "BLOCKSIZE" : "NUMT", cell.size);
  requireAsBuilt("printed", printed["trials"], "NUMTRIALS", cell.trials);
  const std::string printedRate = printed.number("rate") > 0 ? printed["rate"] : "";

  Row row = timed.empty() ? rowOf({}) : timed.front();
  if (timed.empty() || row["timer"] == nameOf(Timer::Printed)) {
    if (printedRate.empty()) fail("it printed a rate of zero: too few digits for so few trials?");
    row.set("megatrials_per_second", printedRate);
    row.set("timer", nameOf(Timer::Printed));
  } else {
    requireAsBuilt("launched blocks of", row["blocksize"], "BLOCKSIZE", cell.size);
  }
  row.set(plannedRows(cell, {}).front());
  const Check check = checkOf(printed, row.count("numtrials"), expectationIn(facts));
  const double probability = printed.number("probability");
  row.set({{"scenario", facts["scenario"]},
           {"seed", ""},  // it takes its own, from the clock
           {"hits", ""},
           {"probability", probability >= 0 && probability <= 1 ? withItsDigits(printed) : ""},
           {"first_launch_megatrials_per_second", onGpu ? printedRate : ""},
           {"check", nameOf(check)}});
  return row;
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
      format("%.4g%% from %s trials, where %.4g%% is due", 100 * worst.number("probability"),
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
