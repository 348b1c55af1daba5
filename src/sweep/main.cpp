// The program behind sweep.sh, which comes here for every step, in this order:
//
//   reopen      clears a run in which every cell has failed, so that its settings can be corrected
//   check       fails if the variables do not fit each other
//   probes      what make is to preprocess next of the user's code; nothing once that is known
//   summarise   what make keeps of each, from stdin
//   examine     leaves beside each source's probes the `knobs` that change it, and its `files`
//   plan        records in the run which cells it is to have
//   binaries    what must be built for the next wave; nothing when there is none
//   measure     runs that wave's cells, and keeps their rows
//   preview     yes, if the rows so far are all of the user's programs, and those are done
//   finish      writes the files that follow from the rows, and prints how many are worth a table
//   findings    what there is to add to the summary
//   verdict     fails unless every cell has its rows, and they are right
#include <sys/prctl.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "../program/folder_copy.h"
#include "measure.h"
#include "plan.h"

namespace mc {
namespace {

// The exit status by which sweep.sh knows to look for a program's mistake.
constexpr int kWrongProbability = 3;

// A row that cannot be read has not failed.
void reopen(Sweep& sweep) {
  if (sweep.run.facts()["axes"].empty() || !sweep.keepsFailures()) return;
  const auto isSound = [&](const Row& row) { return sweep.results.isSound(row); };
  if (anyOf(sweep.run.table("results.csv"), isSound)) return;
  for (const char* file : {"results.csv", "columns.csv", "plan.csv", "findings.txt", "launches.csv",
                           ".user-files", ".files-read", "machine.txt"})
    sweep.run.remove(file);
}

void printProbes(Sweep& sweep) {
  for (const Subject& subject : sweep.subjects) {
    if (!subject.isUsers()) continue;
    for (const std::string& probe : examineProbes(subject, sweep.settings).wanted) printLine(probe);
  }
}

void examine(Sweep& sweep) {
  if (sweep.settings.hasOwnAxes())
    FilesRead(sweep.run, absolutePathOf(sweep.settings.programFolder));
  for (const Subject& subject : sweep.subjects) {
    if (!subject.isUsers()) continue;
    const Probed probed = examineProbes(subject, sweep.settings);
    requireUnchanged(probed.files, sweep.run, sweep.settings);
    replaceFile(subject.folder + "/knobs", join(probed.knobs, " ") + '\n');
    replaceFile(subject.folder + "/files", join(probed.files, "\n") + '\n');
  }
}

void noteSharedCores(const Sweep& sweep) {
  std::uint64_t most = 0;
  for (const Subject& subject : sweep.subjects) {
    if (subject.isAsked && subject.backend == Backend::OpenMp && subject.code != Code::AnyProgram)
      most = std::stoull(subject.asked.axis("NUMT", "THREADS").values.back());
  }
  if (most <= sweep.settings.cores) return;
  sweep.note(format("THREADS goes up to %" PRIu64 " and only %" PRIu64
                    " core(s) were usable, so the larger counts shared cores",
                    most, sweep.settings.cores));
}

void plan(Sweep& sweep) {
  recordFiles(sweep.run, sweep.settings);
  sweep.savePlan();
  sweep.forgetRetries();
  sweep.announceResume();
  noteSharedCores(sweep);
}

void printBinaries(Sweep& sweep) {
  Strings binaries = sweep.isFirstWave() ? toolsWanted(sweep) : Strings();
  for (const Cell& cell : sweep.nextWave()) addOnce(binaryOf(cell, sweep.settings), binaries);
  printLine(join(binaries, " "));
}

// Our kernels on the CPU come last, and take their rounds in turn with the plain loop.
void measure(Sweep& sweep) {
  sweep.run.remove(
      "probability.csv");  // if stopped, it must not speak for rows that it has not seen
  if (!sweep.settings.hasOwnAxes()) inspect(sweep);
  const std::vector<Cell> wave = sweep.startWave();
  for (auto first = wave.begin(); first != wave.end();) {
    const Subject& subject = *first->subject;
    const auto end = std::find_if(first, wave.end(), [&](const Cell& cell) {
      return cell.subject->isProgram() != subject.isProgram() ||
             cell.subject->backend != subject.backend;
    });
    const auto measurer = !subject.isProgram()          ? measureKernels
                          : sweep.settings.hasOwnAxes() ? measureAnyProgram
                                                        : measureTrialsOfProgram;
    measurer(sweep, {first, end});
    first = end;
  }
  clearProgress();
}

void printPreview(Sweep& sweep) {
  const auto isProgram = [](const Cell& cell) { return cell.subject->isProgram(); };
  const auto isOfProgram = [](const Row& row) { return row["seed"].empty(); };
  const Table& rows = sweep.results.all();
  if (!anyOf(sweep.nextWave(), isProgram) && !rows.empty() && allOf(rows, isOfProgram))
    printLine("yes");
}

void finish(Sweep& sweep) {
  sweep.settings.hasOwnAxes() ? deriveFromMeasures(sweep) : deriveFromTrials(sweep);
  printLine(
      std::to_string((sweep.keepsFailures() ? sweep.soundRows() : sweep.results.all()).size()));
}

void printFindings(Sweep& sweep) {
  sweep.settings.hasOwnAxes() ? printFindingsOfMeasures(sweep) : printFindingsOfTrials(sweep);
}

// Some cells of a tuning matrix are bound to fail, so a failure that has a row is a result.
void giveVerdict(Sweep& sweep) {
  const Table& rows = sweep.results.all();
  if (sweep.countFailedWithoutRow() > 0) {
    fail(
        "%zu of %zu cells failed or were skipped, each for the cause above. If that has passed, "
        "%s. If it takes a change to the code, the scenario or ARCH, start a new run.",
        sweep.countFailedWithoutRow(), sweep.countAsked(), sweep.howToResume().c_str());
  }
  if (sweep.keepsFailures() && sweep.soundRows().empty()) {
    const bool compiles =
        rowsWhere(rows, {{"status", nameOf(Status::Compile)}}).size() < rows.size();
    fail("none of the %zu cell(s) that were tried worked, each for the cause above%s", rows.size(),
         compiles ? "" : ". A library goes in FLAGS, as in -lOpenCL, and MPI needs CXX=mpic++.");
  }
  if (lacksLimits(sweep)) fail("the card's limits are missing; %s", sweep.howToResume().c_str());
  const std::string wrong = wrongProbabilities(sweep);
  if (!wrong.empty()) fail("its timings are kept and marked, but %s", wrong.c_str());
}

}  // namespace

int run(int argc, char** argv) {
  const std::string step = argc == 2 ? argv[1] : "";
  const std::map<std::string, std::function<void(Sweep&)>> steps = {
      {"reopen", reopen},
      {"check", &Sweep::check},
      {"probes", printProbes},
      {"examine", examine},
      {"plan", plan},
      {"binaries", printBinaries},
      {"measure", measure},
      {"finish", finish},
      {"findings", printFindings},
      {"verdict", giveVerdict},
      {"preview", printPreview},
  };
  if (step == "summarise") {
    print(summariseProbe(std::cin));
    return 0;
  }
  if (steps.count(step) == 0) fail("this program is for sweep.sh");
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // it may write to the run only while the script has its lock
  Sweep sweep(readSettings());
  const int status = statusOf("error", [&]() -> int {
    steps.at(step)(sweep);
    return 0;
  });
  return step == "verdict" && !wrongProbabilities(sweep).empty() ? kWrongProbability : status;
}

}  // namespace mc
