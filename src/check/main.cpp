// The program behind scripts/lib/check.sh, which gives it the machine's tools in the environment.
// Each PATH is a program's file, or a folder of programs.
//
//   check mark RUN PATH...       shows and keeps each one's row, and fails unless all are right
//   check explain PATH...        shows the rows that have a verdict on the answer
//   check compile PATH           fails, saying why, if it cannot compile anywhere
//   check ranges PATH            prints lines of machine.txt if it has Project #1's ranges
//   check judge FOLDER FILE...   prints the row of one program, which has been copied to that
//   folder
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "arrays.h"
#include "judge.h"
#include "marks.h"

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
          environmentValue("CHECK_LIBRARY"),
          environmentValue("CHECK_ON") == "gpu",
          environmentValue("CHECK_PROJECT1") == "1",
          static_cast<int>(environmentCount("CHECK_TIMEOUT"))};
}

std::vector<Problem> problemsIn(const char* variable) {
  std::vector<Problem> problems;
  for (const std::string& module : wordsIn(variable)) append(problems, loadProblems(module));
  return problems;
}

// ---- One program --------------------------------------------------------------------------------

int judgeOne(const std::string& folder, const Strings& files) {
  prctl(PR_SET_DUMPABLE, 0);  // so that the program cannot write its own row through /proc
  const CheckSettings settings = settingsFromEnvironment();
  Program program(settings, files, folder);
  print(
      csvOf({judge(program, {problemsIn("CHECK_NAMED"), problemsIn("CHECK_SHIPPED")}, settings)}));
  return 0;
}

Program programAt(const std::string& path, const CheckSettings& settings) {
  const std::string folder = makeFolderIn(environmentValue("CHECK_SCRATCH"));
  return {settings, submissionAt(path).copyTo(folder), folder};
}

int compileOne(const std::string& path) {
  const CheckSettings settings = settingsFromEnvironment();
  try {
    Program program = programAt(path, settings);
    program.requireNvccTakes();
    program.buildFor(Processor::Cpu);
  } catch (const EarlyVerdict& early) {
    if (early.verdict != kFailed) return 0;
    printLine(early.what());
    return 1;
  }
  return 0;
}

int printRanges(const std::string& path) {
  const CheckSettings settings = settingsFromEnvironment();
  const std::vector<Problem> likely =
      likelyProblems(problemsIn("CHECK_NAMED"), programAt(path, settings).source(), {},
                     /*isNamed=*/false)
          .problems;
  if (likely.empty() || !likely[0].isProject1) return 0;
  const Expectation expected = expectationOf(likely[0]);
  printLine(format("openmp_reference: %.9g\nopenmp_reference_tolerance: %.3g", expected.probability,
                   expected.tolerance));
  return 0;
}

// ---- Many, each in a process of its own, so that one's end is not another's ---------------------

std::vector<Submission> submissionsAt(const Strings& paths) {
  if (isPlainFile(paths[0])) return mapped(paths, submissionAt);
  std::vector<Submission> programs =
      submissionsIn(paths[0], wordsIn("CHECK_CONFINE").empty() ? Trust::Trusted : Trust::Confined);
  if (programs.empty()) fail("PROGRAM: there is no .cu, .cpp or .c file in '%s'", paths[0].c_str());
  return programs;
}

// Its row and its errors go beside that folder, which is the only one that it may write in.
pid_t startJudge(const Submission& program, const std::string& folder) {
  Strings words = wordsIn("CHECK_CONFINE");
  if (!words.empty()) append(words, {"--bind", folder, folder, "--remount-ro", "/"});
  append(words, {environmentValue("CHECK_LIBRARY") + "/check", "judge", folder});
  append(words, program.copyTo(folder));
  const int files[] = {open("/dev/null", O_RDONLY | O_CLOEXEC),
                       creat((folder + ".csv").c_str(), S_IRWXU),
                       creat((folder + ".log").c_str(), S_IRWXU)};
  for (const int file : files) fcntl(file, F_SETFD, FD_CLOEXEC);
  const pid_t judge = start({words, {}, ""}, files[0], files[1], files[2]);
  for (const int file : files) close(file);
  return judge;
}

using TakeRow = std::function<void(const Submission& program, const Row& row)>;

void judgeEach(const std::vector<Submission>& programs, const TakeRow& take) {
  std::map<pid_t, std::pair<const Submission*, std::string>> running;
  for (auto next = programs.begin(); next != programs.end() || !running.empty();) {
    if (next != programs.end() && running.size() < environmentCount("OMP_NUM_THREADS")) {
      const Submission& program = *next++;
      const std::string folder = makeFolderIn(environmentValue("CHECK_SCRATCH"));
      if (program.refusal.empty()) running[startJudge(program, folder)] = {&program, folder};
      if (!program.refusal.empty())
        take(program, {{"verdict", kUnchecked}, {"cause", program.refusal}});
      continue;
    }
    const auto ended = running.find(wait(nullptr));
    const std::string folder = ended->second.second;
    const Row unfinished = {
        {"verdict", kUnchecked},
        {"cause", "its check did not finish. " + lastLineOf(readFile(folder + ".log"))}};
    const Table rows = readTable(folder + ".csv");
    take(*ended->second.first, rows.empty() ? unfinished : rows[0]);
    removeFolder(folder);
    running.erase(ended);
  }
}

int explain(const Strings& paths) {
  const std::vector<Submission> programs = submissionsAt(paths);
  const MarkTable table(programs);
  std::string lines;
  judgeEach(programs, [&](const Submission& program, Row row) {
    row.set("program", plainText(program.name));
    if (isAmong(row["verdict"], {kRight, kWrong})) lines += table.linesOf(row);
  });
  if (!lines.empty()) print("`make check` finds:\n" + table.heading() + lines);
  return 0;
}

// A program is judged again if it or the settings have changed, or if it could not be checked.
int mark(const std::string& folder, const Strings& paths) {
  const std::vector<Submission> programs = submissionsAt(paths);
  const MarkTable table(programs);
  Marks marks(folder);
  Table rows;
  const auto digestFor = [](const Submission& program) {
    return digestOf(program.digest() + environmentValue("CHECK_SETTINGS"));
  };
  const auto show = [&](const Row& row) {
    rows.push_back(row);
    print(table.linesOf(row));
    if (rows.size() < programs.size() && (printsToTerminal() || rows.size() % 10 == 0))
      printProgress(format("[%zu of %zu done]", rows.size(), programs.size()));
  };
  if (programs.size() > 1)
    printLine(format("Checking %zu programs. If this is stopped, RUN=%s goes on with it.",
                     programs.size(), nameOfFile(folder).c_str()));
  print(table.heading());
  std::vector<Submission> left;
  for (const Submission& program : programs) {
    const Row kept = marks.kept(marks.nameFor(program), digestFor(program));
    if (kept.empty() || kept["verdict"] == kUnchecked)
      left.push_back(program);
    else
      show(kept);
  }
  judgeEach(left, [&](const Submission& program, Row row) {
    row.set({{"program", marks.nameFor(program)},
             {"path", program.sources[0]},
             {"digest", digestFor(program)}});
    marks.keep(row);
    show(row);
  });
  printLine(tallyOf(rows) + ": " + folder + "/check.csv, and feedback/ beside it");
  return rowsWhere(rows, {{"verdict", kRight}}).size() == rows.size() ? 0 : 1;
}

}  // namespace

int run(int argc, char** argv) {
  const Strings words(argv + 1, argv + argc);
  if (words.size() > 2 && words[0] == "mark")
    return mark(words[1], {words.begin() + 2, words.end()});
  if (words.size() > 1 && words[0] == "explain") return explain({words.begin() + 1, words.end()});
  if (words.size() == 2 && words[0] == "compile") return compileOne(words[1]);
  if (words.size() == 2 && words[0] == "ranges") return printRanges(words[1]);
  if (words.size() > 2 && words[0] == "judge")
    return judgeOne(words[1], {words.begin() + 2, words.end()});
  fail("this program is for `make check`");
}

}  // namespace mc
