#include "program_cell.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "../../scenario/reference.h"
#include "../../util/files.h"
#include "../../util/pattern.h"
#include "../../util/process.h"
#include "../program/verdict.h"

namespace mc {
namespace {

void requireAsBuilt(const char* verb, const std::string& seen, const char* name,
                    const std::string& given) {
  if (seen.empty() || seen == given) return;
  fail("it was built with -D%s=%s and %s %s, so it ignores or redefines %s", name, given.c_str(),
       verb, seen.c_str(), name);
}

// The GPU that the sweep chose, as the program's only one.
std::string chosenGpu() {
  const std::string number = environmentValue("GPU_NUMBER");
  const Strings visible = split(environmentValue("CUDA_VISIBLE_DEVICES"), ",");
  return visible.empty() ? number : visible.at(std::stoul(number));
}

// Some programs keep their tables on the stack. What this process sets, they inherit.
void prepareLimits() {
  rlimit limit = {0, 0};
  setrlimit(RLIMIT_CORE, &limit);
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_STACK, &limit);
}

std::string lastWordsOf(const std::string& output) {
  static const Pattern unwanted("[\001-\010\013-\037]|/[^ ]*/mirror-[a-z_-]*/");
  static const Pattern visible("[^[:space:]]");
  Strings lines;
  for (const std::string& line :
       split(output.substr(output.size() - std::min<size_t>(output.size(), 2000)), "\n")) {
    if (visible.isIn(line)) lines.push_back("\n    " + unwanted.removedFrom(line));
  }
  return join({lines.end() - std::min<std::ptrdiff_t>(lines.end() - lines.begin(), 3), lines.end()},
              "");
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

  Row measure() {
    const bool onGpu = cell_.source.backend == Backend::Cuda;
    const std::string launchLog = folder_ + "/.launches";
    run({{"MONTECARLO_SEEN", launchLog}});
    const std::string launches = exists(launchLog)
                                     ? join(readLines(launchLog), "")
                                     : "printed launches no kernel that could be seen";
    const std::string verdict = launches.substr(0, launches.find(' '));
    const std::string why = launches.substr(verdict.size());
    if (verdict == "failed") fail("its launch failed:%s", why.c_str());

    const PrintedResult printed =
        readResult(output_, {{cell_.source.sizeColumn(), cell_.size}, {"numtrials", cell_.trials}},
                   readTable("scripts/import/labels.csv"));
    const std::string note =
        cell_.source.stem() + why +
        ", so its rates are those that it printed, which may include a slow first launch";
    if (onGpu && verdict == "printed" && sweep_.run().addNote(note)) warn(note);

    const std::string timed = folder_ + "/.timed.csv";
    Row asked = {{"MONTECARLO_TIMED", timed}};
    if (verdict == "repeatable") asked.set("MONTECARLO_REPEATABLE", "1");
    if (exists(launchLog)) run(asked);
    return programRow(cell_, printed, readTable(timed), sweep_.run().facts());
  }

 private:
  // In a folder of its own, since some write files.
  void run(Row environment) {
    static const Pattern cudaFailure("CUDA (failure|error)");
    if (cell_.source.backend == Backend::Cuda) {
      environment.set({{"CUDA_VISIBLE_DEVICES", chosenGpu()}, {"MONTECARLO_TRIALS", cell_.trials}});
    }
    char binary[PATH_MAX];
    if (realpath(cell_.binary().c_str(), binary) == nullptr) fail("its program has gone");
    const Finished finished = runToEnd({{binary}, environment, folder_}, Errors::InOutput,
                                       std::stoi(environmentValue("TIMEOUT")));
    output_ = finished.output;
    output_.erase(std::remove(output_.begin(), output_.end(), '\0'), output_.end());
    if (!finished.failure.empty()) fail("%s", finished.failure.c_str());
    if (cudaFailure.isIn(output_)) fail("it reported a CUDA failure");
  }

  const Sweep& sweep_;
  const Cell& cell_;
  std::string folder_;
  std::string output_;
};

}  // namespace

Row programRow(const Cell& cell, const PrintedResult& printed, const Table& timed,
               const Row& facts) {
  const bool onGpu = cell.source.backend == Backend::Cuda;
  requireAsBuilt("printed", printed.counts[cell.source.sizeColumn()], onGpu ? "BLOCKSIZE" : "NUMT",
                 cell.size);
  requireAsBuilt("printed", printed.counts["numtrials"], "NUMTRIALS", cell.trials);
  const std::string printedRate = printed.rate > 0 ? format("%.12g", printed.rate) : "";

  Row row = timed.empty() ? rowOf({}) : timed.front();
  if (timed.empty() || row["timer"] == nameOf(Timer::Printed)) {
    if (printedRate.empty()) fail("it printed a rate of zero: too few digits for so few trials?");
    row.set({{"megatrials_per_second", printedRate}, {"timer", nameOf(Timer::Printed)}});
  } else {
    requireAsBuilt("launched blocks of", row["blocksize"], "BLOCKSIZE", cell.size);
  }
  row.set(cell.rows({}).front());
  const bool isShare =
      printed.hasProbability && printed.probability >= 0 && printed.probability <= 1;
  row.set({{"scenario", facts["scenario"]},
           {"kernel", cell.source.stem()},
           {"seed", ""},  // it takes its own, from the clock
           {"hits", ""},
           // The digits keep how finely it was printed: 22.50% stays 0.2250.
           {"probability", isShare ? format("%.*f", printed.decimals, printed.probability) : ""},
           {"first_launch_megatrials_per_second", onGpu ? printedRate : ""},
           {"check", nameOf(checkOf(printed, row.count("numtrials"), expectationIn(facts)))}});
  return row;
}

Row measureProgram(const Sweep& sweep, const Cell& cell) {
  prepareLimits();
  ProgramCell program(sweep, cell);
  try {
    return program.measure();
  } catch (const std::exception& failure) {
    fail("%s%s", failure.what(), lastWordsOf(program.output()).c_str());
  }
}

}  // namespace mc
