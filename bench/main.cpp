// The arithmetic of `make bench`. The baselines themselves are beside this file.
#include <cmath>

#include "../src/scenario/reference.h"
#include "../src/util/files.h"
#include "../src/util/options.h"
#include "../src/util/run_folder.h"
#include "../src/util/text.h"
#include "figures.h"

namespace mc {
namespace {

Option rowsOption(const char* side, Table& measured) {
  return {side, "NAME:FILE", "rows in results.csv's form; with no NAME, each takes its kernel's",
          [side, &measured](const std::string& text) {
            const size_t colon = text.find(':');
            if (colon == std::string::npos)
              fail("--%s needs NAME:FILE, not '%s'", side, text.c_str());
            for (const Row& result : readTable(text.substr(colon + 1))) {
              measured.push_back(benchRow(result, text.substr(0, colon), side));
            }
          }};
}

void requirePlausibleRows(const Table& rows, const Expectation& expected) {
  for (const Row& row : rows) {
    const double hits = std::round(row.number("probability") * row.number("numtrials"));
    requirePlausible({static_cast<uint64_t>(hits), row.count("numtrials")}, expected);
  }
}

void write(const std::string& path, const Table& table) {
  if (!table.empty()) replaceFile(path, csvOf(table));
}

}  // namespace

int run(int argc, char** argv) {
  Table measured;
  std::string runFolder;
  std::string newFolder;
  std::string toCheck;
  std::string transfers;
  std::string limits;
  std::string estimates;
  Strings rareEvents;
  std::string tolerance = "0";
  parseOptions(
      argc, argv, "Keeps the best of each measurement, and prints the comparisons.",
      {rowsOption("ours", measured),
       rowsOption("baseline", measured),
       textOption("transfers", "FILE", "rows whose rates with copies are wanted", transfers),
       textOption("limits", "FILE", "the card's limits.csv, for those", limits),
       textOption("estimates", "FILE", "an estimate.csv with both methods", estimates),
       textOption("tolerance", "X", "the half-width that those are compared at", tolerance),
       {"rare", "BACKEND:FILE", "an estimate.csv of RP28, by importance and plain",
        [&](const std::string& text) { rareEvents.push_back(text); }},
       textOption("run", "FOLDER", "the run, with any earlier figures", runFolder),
       textOption("into", "FOLDER", "where its new files are written", newFolder),
       textOption("check", "FILE", "only check the probabilities of these rows", toCheck)});
  if (!toCheck.empty()) {
    requirePlausibleRows(readTable(toCheck), expectationIn(RunFolder(runFolder).facts()));
    return 0;
  }
  if (runFolder.empty() || newFolder.empty()) fail("it needs --run and --into: try --help");
  append(measured, transferRows(readTable(transfers), readTable(limits)));
  write(newFolder + "/bench.csv", bestOfEach(measured, readTable(runFolder + "/bench.csv")));
  write(newFolder + "/time-to-answer.csv",
        timesToAnswer(readTable(estimates), parseReal("--tolerance", tolerance)));
  Table rare = readTable(runFolder + "/time-to-rare-event.csv");
  for (const std::string& text : rareEvents) {
    const size_t colon = text.find(':');
    rare = withTimesToRareEvent(rare, text.substr(0, colon), readTable(text.substr(colon + 1)));
  }
  write(newFolder + "/time-to-rare-event.csv", rare);

  const auto newest = [&](const std::string& name) -> Table {
    const Table fresh = readTable(newFolder + name);
    return fresh.empty() ? readTable(runFolder + name) : fresh;
  };
  print(describeRates(newest("/bench.csv")) + describeTimesToAnswer(newest("/time-to-answer.csv")) +
        describeTimesToRareEvent(rare) + describeTurnaround(newest("/turnaround.csv")));
  return 0;
}

}  // namespace mc
