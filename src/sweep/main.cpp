// The arithmetic of `make sweep`. sweep.sh starts the binaries, and comes here for each decision:
//
//   sweep COMMAND RUN_FOLDER [ARGUMENT...]
//
// Nothing here changes the run. New files go to a folder of the script's, which moves them in.
#include <algorithm>
#include <iostream>
#include <map>
#include <set>
#include <sstream>

#include "../study/facts.h"
#include "../study/files.h"
#include "../study/row.h"
#include "../study/text.h"
#include "findings.h"
#include "model.h"
#include "program.h"
#include "rounds.h"

namespace mc {
namespace {

using Arguments = std::vector<std::string>;

struct Run {
  std::string folder;
  Row facts;

  Table table(const std::string& name) const { return readTable(folder + '/' + name); }
  std::vector<std::string> knobs() const { return split(facts["knobs"], ' '); }
};

SweepCell cellIn(const std::string& words) {
  std::istringstream line(words);
  return readCells(line).at(0);
}

// Takes the rows at that place out of the table.
Table takeRows(Table& table, const Row& place, const std::vector<std::string>& knobs) {
  const std::string wanted = placeOf(place, knobs);
  const auto taken = std::stable_partition(
      table.begin(), table.end(), [&](const Row& row) { return placeOf(row, knobs) != wanted; });
  Table rows(taken, table.end());
  table.erase(taken, table.end());
  return rows;
}

void printRounds(const Run& /*run*/, const Arguments& /*none*/) {
  printLine(format("%zu", kRounds));
}

// Cells on stdin; prints plan.csv.
void printPlan(const Run& run, const Arguments& /*none*/) {
  const Table kernels = run.table("kernels.csv");
  Table plan;
  for (const SweepCell& cell : readCells(std::cin)) {
    if (cell.source == "plain") continue;
    for (const Row& row : plannedRows(cell, kernels)) plan.push_back(row);
  }
  print(csvOf(plan));
}

// ROUND, and cells on stdin. A disturbed row counts as missing. A kernel that has no first round by
// the second has failed, and is not tried again.
void printMissing(const Run& run, const Arguments& arguments) {
  const auto placesIn = [&](const char* file) -> std::set<std::string> {
    std::set<std::string> places;
    for (const Row& row : run.table(file)) {
      if (!isDisturbed(row)) places.insert(placeOf(row, run.knobs()));
    }
    return places;
  };
  const std::set<std::string> done = placesIn("results.csv");
  const std::set<std::string> plainDone = placesIn("plain-loop.csv");
  const std::set<std::string> begun = placesIn("rounds.csv");
  const bool isFirstRound = arguments.at(0) == "1";
  print(cellsWanting(readCells(std::cin), run.table("kernels.csv"), [&](const Row& row) -> bool {
    const std::string place = placeOf(row, run.knobs());
    return done.count(place) + plainDone.count(place) == 0 &&
           (isFirstRound || begun.count(place) > 0);
  }));
}

// CELL, and on stdin what its binary says to --list; prints kernels.csv with those added.
void printKernels(const Run& run, const Arguments& arguments) {
  const SweepCell cell = cellIn(arguments.at(0));
  Table kernels = run.table("kernels.csv");
  for (const Row& listed : readTable(std::cin, "the list of kernels")) {
    for (const Row& known : kernels) {
      if (known["backend"] != cell.backend || known["kernel"] != listed["kernel"]) continue;
      fail("two kernels are named '%s': rename yours", listed["kernel"].c_str());
    }
    kernels.push_back({{"backend", cell.backend},
                       {"kernel", listed["kernel"]},
                       {"source", cell.source},
                       {"description", listed["description"]}});
  }
  print(csvOf(kernels));
}

// CELL FOLDER, and on stdin the rows that were measured; writes the files that they change.
void addRows(const Run& run, const Arguments& arguments) {
  const SweepCell cell = cellIn(arguments.at(0));
  const std::string folder = arguments.at(1) + '/';
  const std::string file = cell.source == "plain" ? "plain-loop.csv" : "results.csv";
  const bool inRounds = cell.backend == nameOf(Backend::OpenMp) && cell.source != "program";
  Table rows = run.table(file);
  Table rounds = run.table("rounds.csv");
  bool anyFinished = false;
  for (Row row : readTable(std::cin, "the binary's output")) {
    row.set(knobsOf(cell));
    if (inRounds) {
      Table ofRow = takeRows(rounds, row, run.knobs());
      ofRow.push_back(row);
      if (!areEnough(ofRow)) {
        rounds.insert(rounds.end(), ofRow.begin(), ofRow.end());
        continue;
      }
      row = mergeRounds(ofRow);
    }
    takeRows(rows, row, run.knobs());  // a disturbed one gives way
    rows.push_back(row);
    anyFinished = true;
  }
  if (inRounds) replaceFile(folder + "rounds.csv", csvOf(rounds, rowOf({})));
  if (!anyFinished) return;

  Row heading = rowOf({});
  for (const std::string& knob : run.knobs()) heading.set(knob, "");
  replaceFile(folder + file, csvOf(rows, heading));
  if (cell.source == "plain") return;
  const Table probability = largestProbability(rows, run.table("kernels.csv"));
  if (!probability.empty()) replaceFile(folder + "probability.csv", csvOf(probability));
  const Table limits = run.table("limits.csv");
  if (limits.empty()) return;
  const Table model = predictClassic(rows, limits, run.facts.number("classic_bytes_per_trial"));
  if (!model.empty()) replaceFile(folder + "model.csv", csvOf(model));
}

// CELL KERNEL PRINTED TIMED_FILE
void printProgramRow(const Run& run, const Arguments& arguments) {
  Row row = programRow(cellIn(arguments.at(0)), readPrinted(arguments.at(2)),
                       readTable(arguments.at(3)), run.facts);
  row.set("kernel", arguments.at(1));
  print(csvOf({row}));
}

void printProbability(const Run& run, const Arguments& /*none*/) {
  for (const Row& row : run.table("probability.csv")) print(describeProbability(row, run.facts));
}

// CATALOGUE; prints what the rows call for, a line each: "note TEXT", "wrong TEXT" for a note that
// fails the sweep, and "disturbed COUNT".
void printRemarks(const Run& run, const Arguments& arguments) {
  const Table results = run.table("results.csv");
  if (threadsWaitedForCores(results)) {
    printLine(
        "note OpenMP threads had to wait for cores (a busy machine, or too many THREADS), so some "
        "CPU timings are far too slow");
  }
  for (const std::string& remark : remarksOnLargestCount(results, run.facts)) {
    printLine("note " + remark);
  }
  for (const Row& kernel : run.table("kernels.csv")) {
    Table rows;
    bool anyWrong = false;
    for (const Row& row : results) {
      if (row["backend"] != kernel["backend"] || row["kernel"] != kernel["kernel"]) continue;
      rows.push_back(row);
      anyWrong = anyWrong || row["check"] == nameOf(Check::Failed);
    }
    if (kernel["source"] != "program" || rows.empty()) continue;
    const std::string remark = explainProbabilities(rows, run.facts, readTable(arguments.at(0)));
    if (!remark.empty()) printLine((anyWrong ? "wrong " : "note ") + remark);
  }
  const auto disturbed = std::count_if(results.begin(), results.end(), isDisturbed);
  if (disturbed > 0) printLine("disturbed " + std::to_string(disturbed));
}

int run(const Arguments& words) {
  const std::map<std::string, void (*)(const Run&, const Arguments&)> commands = {
      {"rounds", printRounds},   {"plan", printPlan},
      {"missing", printMissing}, {"kernels", printKernels},
      {"add", addRows},          {"program-row", printProgramRow},
      {"remarks", printRemarks}, {"probability", printProbability},
  };
  if (!words.empty() && words[0] == "header") {  // it is asked for before there is a run
    printLine(csvHeader(rowOf({})));
    return 0;
  }
  if (words.size() < 2 || commands.count(words[0]) == 0) fail("this program is for sweep.sh");
  commands.at(words[0])({words[1], readFacts(words[1])}, {words.begin() + 2, words.end()});
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run({argv + 1, argv + argc}); });
}
