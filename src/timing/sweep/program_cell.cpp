#include "program_cell.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "../../scenario/reference.h"
#include "../../util/files.h"
#include "../program/longest_kernel.h"
#include "../program/run_program.h"
#include "../program/verdict.h"

namespace mc {
namespace {

void requireAsBuilt(const char* verb, const std::string& seen, const char* name,
                    const std::string& given) {
  if (seen.empty() || seen == given) return;
  fail("it was built with -D%s=%s and %s %s, so it ignores or redefines %s", name, given.c_str(),
       verb, seen.c_str(), name);
}

PrintedResult readOutput(const Cell& cell, const std::string& output, const std::string& choice) {
  return readResult(output, {{cell.source.sizeColumn(), cell.size}, {"numtrials", cell.trials}},
                    readTable("scripts/import/labels.csv"), choice);
}

class ProgramCell {
 public:
  ProgramCell(const Sweep& sweep, const Cell& cell)
      : sweep_(sweep), cell_(cell), folder_(sweep.scratch() + "/cell-XXXXXX") {
    if (mkdtemp(&folder_[0]) == nullptr)
      fail("cannot make a folder in %s", sweep.scratch().c_str());
  }

  ~ProgramCell() { removeFolder(folder_); }
  ProgramCell(const ProgramCell&) = delete;
  ProgramCell& operator=(const ProgramCell&) = delete;

  const std::string& output() const { return output_; }

  // Gives what our timer wrote, if anything.
  Table measure() {
    const std::string launchLog = folder_ + "/.launches";
    run({{"MONTECARLO_SEEN", launchLog}});
    if (cell_.source.backend != Backend::Cuda) return {};
    const std::string launches = exists(launchLog)
                                     ? join(readLines(launchLog), "")
                                     : "printed launches no kernel that could be seen";
    const std::string verdict = launches.substr(0, launches.find(' '));
    const std::string rest = launches.substr(verdict.size());
    if (verdict == "failed") fail("its launch failed:%s", rest.c_str());
    if (verdict == "printed") {
      sweep_.run().noteOnce(
          cell_.source.stem() + rest +
          ", so its rates are those that it printed, which may include a slow first launch");
    }

    const std::string timed = folder_ + "/.timed.csv";
    const std::string kernels = folder_ + "/.kernels.csv";
    const std::string first = output_;
    if (exists(launchLog))
      run({{"MONTECARLO_TIMED", timed},
           {"MONTECARLO_REPEATABLE", verdict == "repeatable" ? rest : "0"},
           {"MONTECARLO_KERNELS", kernels},
           {"MONTECARLO_ENERGY", environmentValue("ENERGY")}});
    output_ = first;
    return withResourcesOfLongest(readTable(timed), readTable(kernels));
  }

  Table profile() {
    run({{"MONTECARLO_KERNELS", folder_ + "/.kernels.csv"}});
    return readTable(folder_ + "/.kernels.csv");
  }

 private:
  // As by hand, but in a folder of its own, since some write files.
  void run(Row environment) {
    if (cell_.source.backend == Backend::Cuda) environment.set("MONTECARLO_TRIALS", cell_.trials);
    const Finished finished = runProgram({{absolutePathOf(cell_.binary())}, environment, folder_});
    output_ = finished.output;
    if (!finished.failure.empty()) fail("%s", finished.failure.c_str());
  }

  const Sweep& sweep_;
  const Cell& cell_;
  std::string folder_;
  std::string output_;
};

// Where one line does not show which number is the rate, all of this sweep's such lines are read
// together. So this gives the rows of the earlier cells again.
Table rowsOfUnclearCells(const Sweep& sweep, const Cell& latest, const std::string& output,
                         const Table& timed) {
  const auto keptAt = [&](const Cell& cell) { return sweep.scratch() + "/unclear-" + cell.name(); };
  replaceFile(keptAt(latest), output);
  replaceFile(keptAt(latest) + ".csv", timed.empty() ? "" : csvOf(timed));
  std::vector<Cell> cells;
  std::vector<PrintedResult> results;
  std::vector<uint64_t> trials;
  for (const Cell& cell : sweep.cells()) {
    if (cell.source.folder != latest.source.folder || !exists(keptAt(cell))) continue;
    cells.push_back(cell);
    results.push_back(readOutput(cell, readFile(keptAt(cell)), ""));
    trials.push_back(std::stoull(cell.trials));
  }
  const int which =
      probabilityAmongPairs(results, trials, expectationForPrograms(sweep.run().facts()));
  const PrintedResult& last = results.back();
  replaceFile(
      sweep.doubtsOn(latest.source.backend),
      which != kEitherOfPair
          ? ""
          : format("%s prints %s and %s with no labels, and either could be its rate. They were "
                   "read in the "
                   "order of the course's skeleton: MEASURE=%zu or MEASURE=%zu would choose.",
                   latest.source.stem().c_str(), last.unclearPair[0].text.c_str(),
                   last.unclearPair[1].text.c_str(), last.positionOfFirst,
                   last.positionOfFirst + 1));

  Table rows;
  for (size_t at = 0; at < cells.size(); ++at) {
    if (which != kEitherOfPair) {
      results[at].rate = results[at].unclearPair[1 - which].value();
      setProbability(results[at].unclearPair[which], results[at]);
    }
    rows.push_back(programRow(cells[at], results[at], readTable(keptAt(cells[at]) + ".csv"),
                              sweep.run().facts()));
  }
  return rows;
}

Table rowsOf(const Sweep& sweep, const Cell& cell, const std::string& output, const Table& timed) {
  const PrintedResult printed = readOutput(cell, output, environmentValue("MEASURE"));
  if (!printed.unit.empty()) {
    sweep.run().noteOnce(
        cell.source.stem() + " prints its rate in " + printed.unit +
        ". The tables have it in millions a second, though what it counts may not be trials");
  }
  const Row row =
      programRow(cell, printed, timed, sweep.run().facts());  // it fails for another cell's
  return printed.unclearPair.empty() ? Table{row} : rowsOfUnclearCells(sweep, cell, output, timed);
}

}  // namespace

Row programRow(const Cell& cell, const PrintedResult& printed, const Table& timed,
               const Row& facts) {
  const bool onGpu = cell.source.backend == Backend::Cuda;
  requireAsBuilt("printed", printed.counts[cell.source.sizeColumn()], onGpu ? "BLOCKSIZE" : "NUMT",
                 cell.size);
  requireAsBuilt("printed", printed.counts["numtrials"], "NUMTRIALS", cell.trials);
  const std::string printedRate =
      printed.rate > 0 && std::isfinite(printed.rate) ? format("%.12g", printed.rate) : "";

  Row row = timed.empty() ? rowOf({}) : timed.front();
  if (timed.empty() || row["timer"] == nameOf(Timer::Printed)) {
    row.set({{"megatrials_per_second", printedRate}, {"timer", nameOf(Timer::Printed)}});
  } else {
    requireAsBuilt("launched blocks of", row["blocksize"], "BLOCKSIZE", cell.size);
  }
  row.set(cell.rows({}).front());
  const bool isShare =
      printed.hasProbability && printed.probability >= 0 && printed.probability <= 1;
  row.set(
      {{"scenario", facts["scenario"]},
       {"kernel", cell.source.stem()},
       {"seed", ""},  // it takes its own, from the clock
       {"hits", ""},
       // The digits keep how finely it was printed: 22.50% stays 0.2250.
       {"probability", isShare ? format("%.*f", printed.decimals, printed.probability) : ""},
       {"first_launch_megatrials_per_second", onGpu ? printedRate : ""},
       {"check", nameOf(checkOf(printed, row.count("numtrials"), expectationForPrograms(facts)))}});
  return row;
}

Table profileProgram(const Sweep& sweep, const Cell& cell) {
  return ProgramCell(sweep, cell).profile();
}

Table measureProgram(const Sweep& sweep, const Cell& cell) {
  ProgramCell program(sweep, cell);
  Table rows;
  try {
    const Table timed = program.measure();
    rows = rowsOf(sweep, cell, program.output(), timed);
  } catch (const std::exception& failure) {
    fail("%s%s", failure.what(), lastWordsOf(program.output()).c_str());
  }
  const auto hasNoRate = [](const Row& row) { return rateOf(row) == 0; };
  if (hasNoRate(rows.back())) {
    sweep.run().noteOnce(cell.label() +
                         " has no row: its rate was printed as zero or is not a number, as happens "
                         "with too few trials to time");
  }
  rows.erase(std::remove_if(rows.begin(), rows.end(), hasNoRate), rows.end());
  return rows;
}

}  // namespace mc
