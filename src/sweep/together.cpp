// Starts several cells of a GPU's at once. timing/turn.h keeps their timings apart.
#include <fcntl.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "../program/run.h"
#include "../util/memory.h"
#include "../util/stopwatch.h"
#include "measure.h"

namespace mc {
namespace {

// Each may hold a context on the card, of some hundreds of MB, and the card may be shared.
constexpr size_t kMostTogether = 8;
constexpr double kBytesOfAStart = 3e8;

// This process keeps the lock until the cell has gone, so no turn overlaps its exit.
int runCell(Command command, Errors errors, int timeLimit, const std::string& folder,
            const std::string& output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setLimit(Limit::CoreFile, 0);
  const int lock = open((folder + "/lock").c_str(), O_RDWR | O_CREAT, 0600);
  if (lock <= 0 || flock(lock, LOCK_SH) != 0) return 1;
  command.environment.set("MONTECARLO_LOCK", std::to_string(lock));
  const Finished finished = runToEnd(command, errors, timeLimit);
  if (finished.failure.empty()) replaceFile(output, replaced(finished.output, {'\0'}, ""));
  return 0;
}

}  // namespace

std::vector<Cell> nextToStartTogether(const std::vector<Cell>& left, const Sweep& sweep) {
  const Cell& first = left.front();
  if (first.subject->backend != Backend::Cuda) return {first};
  // A program's tables may be doubles, and it may keep a copy.
  const double bytes = kBytesOfAStart + 3 * sweep.run.facts().number("classic_bytes_per_trial") *
                                            std::stod(first.trials());
  const auto fit = static_cast<size_t>(hostBytesFree() / 2 / bytes);
  const size_t most = std::min<size_t>({kMostTogether, sweep.settings.cores, fit, left.size()});
  std::vector<Cell> cells = {first};
  while (cells.size() < most && left[cells.size()].subject == first.subject &&
         left[cells.size()].trials() == first.trials())
    cells.push_back(left[cells.size()]);
  return cells;
}

std::vector<Finished> runTogether(const std::vector<Command>& commands, Errors errors,
                                  int timeLimit, const std::string& scratch) {
  const std::string folder = makeFolderIn(scratch);
  const auto outputOf = [&](size_t at) { return folder + format("/%zu", at); };
  // The time limit takes in the waits for other cells. Slow ones gain little here, and would meet
  // it again.
  static bool areSlow = false;
  const Stopwatch running;
  std::vector<pid_t> children;
  for (size_t at = 0; commands.size() > 1 && !areSlow && at < commands.size(); ++at) {
    const pid_t child = fork();
    if (child == 0)
      _exit(statusOf(
          "error", [&] { return runCell(commands[at], errors, timeLimit, folder, outputOf(at)); }));
    if (child > 0) children.push_back(child);
  }
  for (const pid_t child : children) waitpid(child, nullptr, 0);
  areSlow = areSlow || (timeLimit > 0 && 2 * running.seconds() > timeLimit);

  std::vector<Finished> all(commands.size());
  for (size_t at = 0; at < all.size(); ++at) {
    all[at].output = readFile(outputOf(at));
    if (!exists(outputOf(at))) all[at].failure = "it must be started alone";
  }
  removeFolder(folder);
  return all;
}

}  // namespace mc
