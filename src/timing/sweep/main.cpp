// The owner of `make sweep`. sweep.sh comes here for every step, in this order:
//
//   columns              the names that results.csv has taken, which no knob may have
//   probes FOLDER        what make is to preprocess of a user's file
//   summarise            what make keeps of each, from stdin
//   examine FOLDER       the knobs that the file uses, then each file that it reads
//   plan                 records in the run which cells it is to have
//   binaries             what must be built for those that it lacks; nothing once they were tried
//   measure              runs those cells, in rounds, and keeps their rows
//   findings             the probability, and any caveats
//   verdict              fails unless every cell has its rows, and they are right
#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <map>

#include "../../scenario/reference.h"
#include "../../util/files.h"
#include "../../util/process.h"
#include "../program/user_files.h"
#include "../program/verdict.h"
#include "findings.h"
#include "measure.h"
#include "probe.h"
#include "rounds.h"

namespace mc {
namespace {

void printColumns(const Sweep& /*sweep*/, const Strings& /*none*/) {
  printLine(join(columnOf(describeColumns({}), "name"), " "));
}

void printProbes(const Sweep& sweep, const Strings& arguments) {
  printLine(join(probesOf(sweep, arguments.at(0)), " "));
}

void summarise(const Sweep& /*sweep*/, const Strings& /*none*/) { print(summariseProbe(std::cin)); }

void examine(const Sweep& sweep, const Strings& arguments) {
  const Dependencies found = examineProbes(sweep, arguments.at(0));
  printLine(join(found.knobs, " "));
  for (const std::string& file : found.files) printLine(file);
}

void plan(const Sweep& sweep, const Strings& /*none*/) {
  UserFiles::recordIn(sweep.run());
  sweep.savePlan();
  if (sweep.hasBegun())
    sweep.run().announceResume(sweep.missingCells(1).size(), sweep.cellsOfRun().size());
  const std::string cores = environmentValue("OMP_NUM_THREADS");
  std::string most = cores;
  for (const Cell& cell : sweep.cells()) {
    if (cell.source.backend == Backend::OpenMp && std::stoi(cell.size) > std::stoi(most))
      most = cell.size;
  }
  if (most == cores) return;
  sweep.note("THREADS goes up to " + most + " and only " + cores +
             " core(s) were usable, so the larger counts shared cores");
}

std::string markOfTrying(const Sweep& sweep) { return sweep.scratch() + "/tried"; }

void printBinaries(const Sweep& sweep, const Strings& /*none*/) {
  if (exists(markOfTrying(sweep))) return;
  Strings binaries = split(sweep.limitsProgram() + ' ' + sweep.referenceCounter(), " ");
  if (hasProgram(sweep.run().facts())) binaries.push_back(slownessProgram());
  for (const MissingCell& missing : sweep.missingCells(1)) addOnce(missing.cell.binary(), binaries);
  printLine(join(binaries, " "));
}

// A GPU's cell takes one round. A CPU's speed wanders, so its cells come up again in the later
// ones.
void measureCells(const Sweep& inspected, const Strings& /*none*/) {
  replaceFile(markOfTrying(inspected), "");
  inspect(inspected);
  const Sweep sweep;  // with the facts that were just added
  for (size_t round = 1; round <= kRounds; ++round) measureRound(sweep, round);
}

// Calls `say` with what there is to say of each program's probabilities, and whether any is wrong.
template <typename Say>
void judgePrograms(const Sweep& sweep, const Say& say) {
  const Table results = sweep.run().table("results.csv");
  for (const Row& kernel : rowsWhere(sweep.run().table("kernels.csv"), {{"source", "program"}})) {
    const Table rows =
        rowsWhere(results, {{"backend", kernel["backend"]}, {"kernel", kernel["kernel"]}});
    if (rows.empty()) continue;
    const std::string remark =
        explainProbabilities(rows, sweep.run().facts(), readTable("scenarios/catalogue.csv"));
    if (!remark.empty()) say(remark, !rowsWhere(rows, {{"check", nameOf(Check::Failed)}}).empty());
  }
}

void printFindings(const Sweep& sweep, const Strings& /*none*/) {
  const RunFolder& run = sweep.run();
  const Table results = run.table("results.csv");
  if (hasProgram(run.facts())) printWhySlow();
  for (const Row& row : run.table("probability.csv")) print(describeProbability(row, run.facts()));
  if (threadsWaitedForCores(results) || threadsWaitedForCores(run.table("plain-loop.csv"))) {
    sweep.note(
        "OpenMP threads had to wait for cores (a busy machine, or too many THREADS), so some CPU "
        "timings are far too slow; a sweep under a new RUN times them again");
  }
  for (const std::string& remark : remarksOnPinning(results)) sweep.note(remark);
  for (const std::string& remark : remarksOnNoValue(run.facts())) sweep.note(remark);
  for (const std::string& remark : remarksOnLargestCount(results, run.facts())) sweep.note(remark);
  for (const Backend backend : {Backend::Cuda, Backend::OpenMp}) {
    const std::string doubts = readFile(sweep.doubtsOn(backend));
    if (!doubts.empty()) sweep.note(doubts);
  }
  judgePrograms(sweep, [&](const std::string& remark, bool isWrong) {
    run.addNote(remark);
    if (!isWrong) warn(remark);  // a wrong one has the last word, in the verdict
  });
  if (wantsEnergy() && std::any_of(results.begin(), results.end(), lacksEnergy))
    warn("some rows have no energy, for the card's counter failed or the card was busy; " +
         sweep.howToResume());
  const auto disturbed = std::count_if(results.begin(), results.end(), isDisturbed);
  if (disturbed == 0) return;
  warn(format("%td row(s) were disturbed, and are marked; %s when the GPU is quiet", disturbed,
              sweep.howToResume().c_str()));
}

void giveVerdict(const Sweep& sweep, const Strings& /*none*/) {
  if (countFailedCells(sweep) > 0) {
    fail(
        "%zu of %zu cells failed or were skipped, each for the cause above. If that has passed, "
        "%s. "
        "If it takes a change to the code, the scenario or ARCH, start a new run.",
        countFailedCells(sweep), sweep.cells().size(), sweep.howToResume().c_str());
  }
  if (!sweep.limitsProgram().empty())
    fail("the card's limits are missing; %s", sweep.howToResume().c_str());
  judgePrograms(sweep, [](const std::string& remark, bool isWrong) {
    if (isWrong) fail("its timings are kept and marked, but %s", remark.c_str());
  });
}

int run(const Strings& words) {
  const std::map<std::string, void (*)(const Sweep&, const Strings&)> steps = {
      {"columns", printColumns},
      {"probes", printProbes},
      {"summarise", summarise},
      {"examine", examine},
      {"plan", plan},
      {"binaries", printBinaries},
      {"measure", measureCells},
      {"findings", printFindings},
      {"verdict", giveVerdict},
  };
  if (words.empty() || steps.count(words[0]) == 0) fail("this program is for sweep.sh");
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // it may write to the run only while the script has its lock
  steps.at(words[0])(Sweep(), {words.begin() + 1, words.end()});
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run({argv + 1, argv + argc}); });
}
