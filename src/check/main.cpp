// The program behind scripts/lib/check.sh, which gives it the machine's tools in the environment.
// Each program has a FOLDER of its own, whose file `name` says what to call it.
//
//   check judge FOLDER FILE      leaves the program's row in the folder
//   check compile FOLDER FILE    fails, saying why, if it cannot compile anywhere
//   check explain FOLDER...      prints the rows that have a verdict on the answer
//   check report CSV FOLDER...   prints and saves the rows, and fails unless all are right
#include "../util/files.h"
#include "judge.h"
#include "summary.h"
#include "verdict.h"

namespace mc {
namespace {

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
  for (const std::string& module : modules) {
    for (const Problem& problem : loadProblems(module)) problems.push_back(problem);
  }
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
    if (early.verdict != CheckVerdict::Failed) return 0;
    printLine(early.what());
    return 1;
  }
  return 0;
}

Table rowsIn(const Strings& folders) {
  Table rows;
  for (const std::string& folder : folders) {
    const Table found = readTable(folder + "/row.csv");
    rows.push_back(
        {{"program", readFile(folder + "/name")},
         {"verdict", nameOf(CheckVerdict::Unchecked)},
         {"cause", "its check did not finish. " + lastLineOf(readFile(folder + "/log"))}});
    if (!found.empty()) rows.back().set(found.front());
  }
  return rows;
}

int explain(const Strings& folders) {
  Table rows;
  for (const Row& row : rowsIn(folders)) {
    if (row["verdict"] == nameOf(CheckVerdict::Right) ||
        row["verdict"] == nameOf(CheckVerdict::Wrong))
      rows.push_back(row);
  }
  if (!rows.empty()) print("`make check` finds:\n" + checkTable(rows));
  return 0;
}

int report(const std::string& path, const Strings& folders) {
  const Table rows = rowsIn(folders);
  print(checkTable(rows));
  replaceFile(path, checkCsv(rows));
  printLine(checkTally(rows) + ": " + path);
  return rowsWhere(rows, {{"verdict", nameOf(CheckVerdict::Right)}}).size() == rows.size() ? 0 : 1;
}

int check(const Strings& words) {
  if (words.size() == 3 && words[0] == "judge") return judgeOne(words[1], words[2]);
  if (words.size() == 3 && words[0] == "compile") return compileOne(words[1], words[2]);
  if (words.size() > 1 && words[0] == "explain") return explain({words.begin() + 1, words.end()});
  if (words.size() > 2 && words[0] == "report")
    return report(words[1], {words.begin() + 2, words.end()});
  fail("this program is for `make check`");
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::check({argv + 1, argv + argc}); });
}
