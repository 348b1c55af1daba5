#include "runner.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <map>
#include <numeric>

#include "../util/process.h"
#include "../util/text.h"

namespace mc {
namespace {

// Long enough to fill a GPU, short enough for a progress line and a card that also drives a screen.
constexpr double kSliceSeconds = 0.2;
constexpr double kSecondsBetweenSaves = 2;

// The kernels are fastest on whole multiples of up to this many trials.
constexpr uint64_t kCoarsestCut = 1 << 26;

// Each piece's sums are held in memory until they are added.
constexpr double kMostPiecesWithSums = 1 << 18;

}  // namespace

std::string progressLine(double done, double left, double perSecond) {
  const double wait = std::ceil(left / perSecond);
  return format("%5.1f%% at %.*f MegaTrials/s, %.0f:%02.0f:%02.0f left", 100 * done / (done + left),
                perSecond < 1e7 ? 2 : 0, perSecond / 1e6, std::floor(wait / 3600),
                std::floor(std::fmod(wait, 3600) / 60), std::fmod(wait, 60));
}

// The runner's end of one worker. worker/serve.h is the other end, and says what passes between.
class WorkerProcess : Uncopyable {
 public:
  // NAME:COMMAND, with spaces between the command's words.
  explicit WorkerProcess(const std::string& description)
      : name_(description.substr(0, description.rfind(':'))),
        command_(description.substr(description.rfind(':') + 1)) {
    // A socket, because writing to a pipe whose reader has died would end this process too.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail("cannot make a socket");
    socket_ = fdopen(ends[0], "r");
    process_ = start({split(command_, " "), {}, ""}, ends[1], ends[1], STDERR_FILENO);
    close(ends[1]);
  }

  ~WorkerProcess() {
    std::fclose(socket_);  // at the end of its input it exits
    waitpid(process_, nullptr, 0);
  }

  const std::string& name() const { return name_; }
  const std::string& command() const { return command_; }
  bool hasFailed() const { return failed_; }

  // Asking does not wait, so that all the workers run at once.
  void ask(const char* verb, const Task& task) const {
    const std::string line = format("%s %s\n", verb, textOf(task).c_str());
    send(fileno(socket_), line.data(), line.size(), MSG_NOSIGNAL);  // a failure shows as no answer
  }

  PartialSums answerToRun(const Task& task, const Runner::OnExample& onExample) {
    const Strings words = split(readLine(), " ");
    failed_ = words.size() < 3 || words[0] != "done";
    if (failed_) return {};
    if (words.size() > 3) onExample(join({words.begin() + 3, words.end()}, " "));
    const double seconds = std::max(parseReal("a worker's time", words[1]), 1e-6);
    trialsPerSecond_[task.reducerName] = static_cast<double>(task.batch.trials.size()) / seconds;
    piecesAtOnce_ = parseWhole("a worker's pieces", words[2], 1, UINT32_MAX);
    PartialSums result;
    result.counters = readNumbers<uint64_t>(task.counterCount);
    result.pieceSums = readNumbers<double>(task.batch.pieces().size() * task.sumCount);
    return result;
  }

  // Why it is wrong, if it says so.
  std::string answerToCheck() {
    const std::string wrong = "wrong ";
    const std::string answer = readLine();
    failed_ = answer != "checked";
    return startsWith(answer, wrong) ? answer.substr(wrong.size()) : "";
  }

  // How many of the task's pieces it takes in that time, going by its last of that kind.
  double piecesIn(double seconds, const Task& task) const {
    const double firstGuess = 5e6;
    const auto known = trialsPerSecond_.find(task.reducerName);
    const double trials = seconds * (known == trialsPerSecond_.end() ? firstGuess : known->second);
    return std::max(trials / static_cast<double>(task.batch.pieceSize),
                    static_cast<double>(piecesAtOnce_));
  }

 private:
  std::string readLine() {
    char line[1 << 14] = "";
    if (std::fgets(line, sizeof line, socket_) == nullptr) return "";
    return {line, std::strcspn(line, "\n")};
  }

  template <typename Number>
  std::vector<Number> readNumbers(uint64_t count) {
    std::vector<Number> numbers(count);
    failed_ = failed_ ||
              (count > 0 && std::fread(numbers.data(), sizeof(Number), count, socket_) != count);
    return numbers;
  }

  std::string name_;
  std::string command_;
  std::FILE* socket_ = nullptr;
  pid_t process_ = 0;
  bool failed_ = false;
  uint64_t piecesAtOnce_ = 1;
  std::map<std::string, double> trialsPerSecond_;
};

std::vector<Range> cutSlices(Range wanted, const std::vector<double>& capacities) {
  const double all = std::accumulate(capacities.begin(), capacities.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(wanted.size()) / all);
  std::vector<Range> slices;
  uint64_t begin = wanted.begin;
  for (const double capacity : capacities) {
    const auto share = static_cast<uint64_t>(std::ceil(capacity * scale));
    const uint64_t grain = std::min(powerOfTwoWithin(share / 8), kCoarsestCut);
    const uint64_t end = std::min(divideRoundingUp(begin + share, grain) * grain, wanted.end);
    slices.push_back({begin, end});
    begin = end;
  }
  return slices;
}

Option workerOption(Strings& workers) {
  return {"worker", "NAME:COMMAND", "run trials with this program; give one for each processor",
          [&workers](const std::string& worker) { workers.push_back(worker); }};
}

Runner::Runner(const Strings& workers, OnExample onExample) : onExample_(std::move(onExample)) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // hours of counting must not outlive the command
  if (workers.empty()) fail("there is no --worker");
  workers_.reserve(workers.size());
  for (const std::string& worker : workers) workers_.emplace_back(new WorkerProcess(worker));
}

Runner::~Runner() = default;

std::string Runner::names() const {
  const auto nameOf = [](const std::unique_ptr<WorkerProcess>& worker) { return worker->name(); };
  return join(mapped(workers_, nameOf), ",");
}

bool Runner::leaveOutFailed() {
  const auto works = [](const std::unique_ptr<WorkerProcess>& worker) {
    return !worker->hasFailed();
  };
  const auto failed = std::stable_partition(workers_.begin(), workers_.end(), works);
  if (failed == workers_.end()) return false;
  if (failed == workers_.begin()) {
    fail("no processor is left to count on: %s failed", names().c_str());
  }
  for (auto worker = failed; worker != workers_.end(); ++worker) {
    warn("going on without " + (*worker)->name() + ", which failed: " + (*worker)->command());
  }
  workers_.erase(failed, workers_.end());
  return true;
}

std::string Runner::check(const Task& task) {
  std::string cause;
  bool anyPassed = false;
  for (const auto& worker : workers_) worker->ask("check", task);
  for (const auto& worker : workers_) {
    const std::string wrong = worker->answerToCheck();
    anyPassed = anyPassed || !worker->hasFailed();
    if (wrong.empty()) continue;
    cause = worker->name() + ": " + wrong;
    if (workers_.size() > 1) warn("the check failed on " + cause);
  }
  if (!anyPassed && !cause.empty()) return cause;
  leaveOutFailed();
  return "";
}

// A slice for each worker. They count only if every worker gives its own.
void Runner::runSlices(const Task& task, Totals& totals) {
  std::vector<double> capacities;
  for (const auto& worker : workers_) {
    const double pieces = worker->piecesIn(kSliceSeconds, task);
    capacities.push_back(task.sumCount > 0 ? std::min(pieces, kMostPiecesWithSums) : pieces);
  }
  const Range left = {totals.reached / task.batch.pieceSize, task.batch.pieces().end};
  const std::vector<Range> slices = cutSlices(left, capacities);

  const Stopwatch stopwatch;
  for (size_t at = 0; at < slices.size() && slices[at].size() > 0; ++at) {
    workers_[at]->ask("run", task.partOf(slices[at]));
  }
  std::vector<PartialSums> results;
  for (size_t at = 0; at < slices.size() && slices[at].size() > 0; ++at) {
    results.push_back(workers_[at]->answerToRun(task.partOf(slices[at]), onExample_));
  }
  if (leaveOutFailed()) return;

  for (const PartialSums& result : results) totals.add(result);
  totals.reached = task.batch.trialsOf(slices.back().end - 1).end;
  totals.seconds += stopwatch.seconds();
}

// A terminal gets one line, rewritten every second, and a log a line every ten.
void Runner::showProgress() {
  if (doneAtStart_ < 0) {  // the first slice also paid for starting the workers
    doneAtStart_ = done_;
    sinceStart_ = Stopwatch();
  }
  const double secondsBetween = printsToTerminal() ? 1 : 10;
  if (done_ <= doneAtStart_ || sinceStart_.seconds() - shownAt_ < secondsBetween) return;
  shownAt_ = sinceStart_.seconds();
  const double left = std::max(expected_ - done_, 0.0);
  printProgress(progressLine(done_, left, (done_ - doneAtStart_) / shownAt_) + remark_);
}

void Runner::finish(const Task& task, Totals& totals, const std::function<void()>& save) {
  while (totals.reached < task.batch.trials.end) {
    const uint64_t begin = totals.reached;
    runSlices(task, totals);
    if (totals.reached > begin && sinceSave_.seconds() >= kSecondsBetweenSaves) {
      save();
      sinceSave_ = Stopwatch();
    }
    done_ += static_cast<double>(totals.reached - begin) * task.evaluations;
    showProgress();
  }
}

}  // namespace mc
