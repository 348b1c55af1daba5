// The program behind scripts/lib/check.sh, which gives it the machine's tools in the environment.
// Each program has a FOLDER of its own, whose file `name` says what to call it.
//
//   check judge FOLDER FILE      leaves the program's row in the folder
//   check compile FOLDER FILE    fails, saying why, if it cannot compile anywhere
//   check ranges FOLDER FILE     prints lines of machine.txt if it has Project #1's ranges
//   check explain FOLDER...      prints the rows that have a verdict on the answer
//   check report CSV FOLDER...   prints and saves the rows, and fails unless all are right
#include <algorithm>

#include "../util/files.h"
#include "../util/table.h"
#include "../util/text.h"
#include "program.h"

namespace mc {
namespace {

// ---- The checked programs' rows, for a spreadsheet and for the screen ---------------------------

std::string wrapped(const std::string& text) {
  constexpr size_t kWidth = 100;
  std::string lines;
  std::string line;
  for (const std::string& word : split(text, " ")) {
    if (!line.empty() && line.size() + word.size() >= kWidth) {
      lines += line + '\n';
      line.clear();
    }
    line += (line.empty() ? "    " : " ") + word;
  }
  return line.empty() ? lines : lines + line + '\n';
}

std::string checkCsv(const Table& rows) {
  const Strings columns = {"program", "verdict", "scenario", "table", "probability", "cause"};
  const auto columnsOf = [&](const Row& row) { return row.restrictedTo(columns); };
  return csvOf(mapped(rows, columnsOf), {}, {"program", "cause"});
}

// A line for each program, with its cause beneath.
std::string checkTable(const Table& rows) {
  size_t width = sizeof "program" - 1;
  for (const Row& row : rows) width = std::max(width, row["program"].size());
  const auto line = [&](const Strings& cells) {
    const std::string text =
        format("%-*s  %-9s  %-10s  %-10s  %s", static_cast<int>(width), cells[0].c_str(),
               cells[1].c_str(), cells[2].c_str(), cells[3].c_str(), cells[4].c_str());
    return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
  };
  std::string text = line({"program", "verdict", "scenario", "ranges", "probability"});
  for (const Row& row : rows) {
    text += line({plainText(row["program"]), row["verdict"], row["scenario"], row["ranges"],
                  row["probability"].empty()
                      ? ""
                      : format("%.2f%%", 100 * std::strtod(row["probability"].c_str(), nullptr))});
    text += wrapped(plainText(row["cause"]));
  }
  return text;
}

// As "3 right, 1 wrong".
std::string checkTally(const Table& rows) {
  Strings counts;
  for (const char* verdict : {kRight, kWrong, kFailed, kUnchecked}) {
    const size_t count = rowsWhere(rows, {{"verdict", verdict}}).size();
    if (count > 0) counts.push_back(format("%zu %s", count, verdict));
  }
  return join(counts, ", ");
}

Strings wordsIn(const char* variable) { return split(environmentValue(variable), "\n"); }

CheckSettings settingsFromEnvironment() {
  return {environmentValue("CHECK_CXX"),
          wordsIn("CHECK_NVCC"),
          wordsIn("CHECK_MEMCHECK"),
          wordsIn("CHECK_SANITIZER"),
          wordsIn("CHECK_CUDA_FLAGS"),
          wordsIn("CHECK_OPENMP_FLAGS"),
          wordsIn("CHECK_PROBE"),
          wordsIn("CHECK_STAND_IN"),
          environmentValue("CHECK_STALLS"),
          environmentValue("CHECK_ON") == "gpu",
          environmentValue("PROJECT1") == "1",
          static_cast<int>(parseWhole("TIMEOUT", environmentValue("TIMEOUT"), 1, 1000000))};
}

int judgeOne(const std::string& folder, const std::string& file) {
  const CheckSettings settings = settingsFromEnvironment();
  const Strings modules = wordsIn("CHECK_SCENARIOS");
  std::vector<Problem> problems;
  for (const std::string& module : modules) append(problems, loadProblems(module));
  Program program(settings, file, folder);
  replaceFile(folder + "/row.csv",
              csvOf({judge(program, problems, modules.size() == 1, settings.isProject1)}));
  return 0;
}

int compileOne(const std::string& folder, const std::string& file) {
  const CheckSettings settings = settingsFromEnvironment();
  try {
    Program(settings, file, folder).build();
  } catch (const EarlyVerdict& early) {
    if (early.verdict != kFailed) return 0;
    printLine(early.what());
    return 1;
  }
  return 0;
}

int printRanges(const std::string& folder, const std::string& file) {
  const CheckSettings settings = settingsFromEnvironment();
  const std::vector<Problem> likely = likelyBySource(
      Program(settings, file, folder), loadProblems(wordsIn("CHECK_SCENARIOS").at(0)));
  if (likely.empty() || !likely[0].isProject1) return 0;
  const Expectation expected = expectationOf(likely[0]);
  printLine(format("openmp_reference: %.9g\nopenmp_reference_tolerance: %.3g", expected.probability,
                   expected.tolerance));
  return 0;
}

Table rowsIn(const Strings& folders) {
  Table rows;
  for (const std::string& folder : folders) {
    rows.push_back(
        {{"program", readFile(folder + "/name")},
         {"verdict", kUnchecked},
         {"cause", "its check did not finish. " + lastLineOf(readFile(folder + "/log"))}});
    rows.back().set(rowWhere(readTable(folder + "/row.csv"), {}));
  }
  return rows;
}

int explain(const Strings& folders) {
  const Table rows = only(rowsIn(folders),
                          [](const Row& row) { return isAmong(row["verdict"], {kRight, kWrong}); });
  if (!rows.empty()) print("`make check` finds:\n" + checkTable(rows));
  return 0;
}

int report(const std::string& path, const Strings& folders) {
  const Table rows = rowsIn(folders);
  print(checkTable(rows));
  replaceFile(path, checkCsv(rows));
  printLine(checkTally(rows) + ": " + path);
  return rowsWhere(rows, {{"verdict", kRight}}).size() == rows.size() ? 0 : 1;
}

}  // namespace

int run(int argc, char** argv) {
  const Strings words(argv + 1, argv + argc);
  if (words.size() == 3 && words[0] == "judge") return judgeOne(words[1], words[2]);
  if (words.size() == 3 && words[0] == "compile") return compileOne(words[1], words[2]);
  if (words.size() == 3 && words[0] == "ranges") return printRanges(words[1], words[2]);
  if (words.size() > 1 && words[0] == "explain") return explain({words.begin() + 1, words.end()});
  if (words.size() > 2 && words[0] == "report")
    return report(words[1], {words.begin() + 2, words.end()});
  fail("this program is for `make check`");
}

}  // namespace mc
