// The owner of a sweep with AXES: any program, its own axes and its own measures. sweep.sh comes
// here as it does to ../sweep for the Monte Carlo study, in this order:
//
//   reopen      clears a run in which no cell has worked, so that its settings can be corrected
//   check       fails if the variables do not fit each other
//   probes      what make is to preprocess next, to show that each axis counts
//   summarise   what make keeps of each, from stdin
//   examine     each file that the program reads
//   describe    the facts for machine.txt
//   plan        records in the run which cells it is to have
//   binaries    what must be built for the next turn; nothing when there is none
//   measure     runs that turn's cells, and keeps their rows
//   findings    what there is to add to the summary
//   verdict     fails unless some cell worked
#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "../../util/files.h"
#include "../../util/process.h"
#include "../program/user_files.h"
#include "findings.h"
#include "measure.h"
#include "probe.h"

namespace mc {
namespace {

constexpr size_t kMostInTurn = 128;

// If none of so many cells from all over the matrix works, the fault is hardly the cell's.
constexpr size_t kMostFailuresAtFirst = 16;

std::string listOfTurn() { return environmentValue("SCRATCH") + "/turn"; }

CellNumbers nextCells(const Request& request, const Results& results) {
  const Merits known = results.merits();
  const size_t done = results.rows().size();
  CellNumbers cells;
  size_t most = kMostInTurn;
  if (!results.hasSound()) {
    // One cell at first, so that a mistake in MEASURE shows before the long part starts.
    cells = ScatteredCells(request.matrix, request.seed).take(kMostFailuresAtFirst);
    most = std::max<size_t>(done, 1);
  } else {
    cells = request.searched > 0 ? nextCellsOfSearch(request.matrix, request.seed, known)
                                 : request.everyCell();
  }
  if (request.searched > 0)
    most = std::min(most, request.searched - std::min(done, request.searched));
  const auto isKnown = [&](CellNumber cell) { return known.count(cell) > 0; };
  cells.erase(std::remove_if(cells.begin(), cells.end(), isKnown), cells.end());
  cells.resize(std::min(cells.size(), most));
  return cells;
}

// Those that the run has, and those still to come. A search may find fewer that meet WHERE.
size_t countCells(const Request& request, const Results& results) {
  if (request.searched > 0) return std::min<CellNumber>(request.searched, request.matrix.size());
  const Merits known = results.merits();
  size_t total = results.rows().size();
  for (const CellNumber cell : request.everyCell()) total += 1 - known.count(cell);
  return total;
}

void reopen(const RunFolder& run) {
  if (run.facts()["axes"].empty() || !haveAllFailed(run.table("results.csv"))) return;
  for (const char* file : {"results.csv", "columns.csv", "plan.csv", "findings.txt", "launches.csv",
                           ".user-files", "machine.txt"})
    std::remove(run.pathOf(file).c_str());
}

void check(const RunFolder& run) {
  const Request request(run);
  if (request.searched == 0) request.everyCell();
  if (ScatteredCells(request.matrix, request.seed).take(1).empty()) fail("no cell meets WHERE");
  for (const Row& row : run.table("results.csv")) {
    const CellNumber cell = request.matrix.cellOf(row);
    if (cell == request.matrix.size() || request.matrix.allows(cell)) continue;
    fail("run %s has %s, which this WHERE leaves out: choose another RUN", run.name().c_str(),
         settingOf(request.matrix.valuesOf(cell)).c_str());
  }
}

void printProbes(const RunFolder& run) { printLine(join(probesWanted(Request(run)), " ")); }
void summarise(const RunFolder& /*run*/) { print(summariseProbe(std::cin)); }
void examine(const RunFolder& run) { printLine(join(filesRead(run), "\n")); }
void describe(const RunFolder& run) {
  printLine("axes: " + join(Request(run).matrix.names(), " "));
}

// The count of rows lets a report tell findings that a stopped sweep has left behind.
void finishIfDone(const RunFolder& run, const Request& request, Results& results) {
  if (!nextCells(request, results).empty()) return;
  results.saveInOrder();
  results.saveSpeedups();
  std::vector<Field> findings = findingsOf(run, request, results);
  findings.push_back({"rows", std::to_string(results.rows().size())});
  run.writePairs("findings.txt", findings);
}

void plan(const RunFolder& run) {
  const Request request(run);
  UserFiles::recordIn(run);
  Results results(run, request);
  results.savePlan();
  if (!results.rows().empty()) {
    const size_t total = countCells(request, results);
    const bool isDone = nextCells(request, results).empty();
    run.announceResume(isDone ? 0 : total - results.rows().size(), total);
  }
  finishIfDone(run, request, results);
}

void printBinaries(const RunFolder& run) {
  const Request request(run);
  const CellNumbers cells = nextCells(request, Results(run, request));
  replaceFile(listOfTurn(), wordsOf(cells));
  Strings binaries;
  for (const CellNumber cell : cells)
    addOnce(targetFor(request.definesOf(cell), "program"), binaries);
  printLine(join(binaries, " "));
}

void measureTurn(const RunFolder& run) {
  const Request request(run);
  Results results(run, request);
  const size_t total = countCells(request, results);
  for (const std::string& number : split(readFile(listOfTurn()), " ")) {
    const CellNumber cell = std::stoull(number);
    printProgress(format("[%zu/%zu] ", results.rows().size() + 1, total) +
                  settingOf(request.matrix.valuesOf(cell)));
    measureCell(run, request, cell, results);
  }
  clearProgress();
  finishIfDone(run, request, results);
}

void printFindings(const RunFolder& run) {
  for (const std::string& line : readLines(run.pathOf("findings.txt"))) {
    const std::string sentence = line.substr(line.find(' ') + 1);
    if (line.find("failed:") == 0 || line.find("doubt:") == 0) {
      warn(sentence);
    } else if (line.find("rows:") != 0) {
      printLine(sentence);
    }
  }
}

void giveVerdict(const RunFolder& run) {
  const Table rows = run.table("results.csv");
  if (!rowsWhere(rows, {{"status", nameOf(Status::Ok)}}).empty()) return;
  const bool compiles = rowsWhere(rows, {{"status", nameOf(Status::Compile)}}).size() < rows.size();
  fail("none of the %zu cell(s) that were tried worked, each for the cause above%s", rows.size(),
       compiles ? "" : ". A library goes in FLAGS, as in -lOpenCL, and MPI needs CXX=mpic++.");
}

int run(const Strings& words) {
  const std::map<std::string, void (*)(const RunFolder&)> steps = {
      {"reopen", reopen},       {"check", check},
      {"probes", printProbes},  {"summarise", summarise},
      {"examine", examine},     {"describe", describe},
      {"plan", plan},           {"binaries", printBinaries},
      {"measure", measureTurn}, {"findings", printFindings},
      {"verdict", giveVerdict},
  };
  if (words.size() != 1 || steps.count(words[0]) == 0) fail("this program is for sweep.sh");
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // it may write to the run only while the script has its lock
  steps.at(words[0])(RunFolder(environmentValue("RUN_DIR")));
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run({argv + 1, argv + argc}); });
}
