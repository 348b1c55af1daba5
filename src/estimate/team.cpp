#include "team.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../study/samples.h"
#include "../study/text.h"
#include "goal.h"

namespace mc {
namespace {

constexpr double kSliceSeconds = 0.2;
constexpr double kFirstSlice = 1 << 20;

// The kernels are fastest on whole multiples of up to this many trials.
constexpr uint64_t kCoarsestCut = 1 << 26;

}  // namespace

class Worker {
 public:
  explicit Worker(const std::string& description)
      : name(description.substr(0, description.rfind(':'))),
        command(description.substr(description.rfind(':') + 1)) {
    // A socket, because writing to a pipe whose reader has died would end this process too.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail("cannot make a socket");
    socket_ = ends[0];
    failed = !spawn(ends[1]);
    close(ends[1]);
  }

  ~Worker() {
    close(socket_);  // at the end of its input it exits
    if (process_ > 0) waitpid(process_, nullptr, 0);
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void ask(const char* verb, Range trials) const {
    const std::string line = format("%s %" PRIu64 ":%" PRIu64 "\n", verb, trials.begin, trials.end);
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);  // a failure shows as no answer
  }

  // The next line, or nothing if the worker has died.
  std::string answer() const {
    std::string line;
    char letters[1024];
    while (line.empty() || line.back() != '\n') {
      const ssize_t count = read(socket_, letters, sizeof letters);
      if (count <= 0) return "";
      line.append(letters, static_cast<size_t>(count));
    }
    return line.substr(0, line.size() - 1);
  }

  Hits answerFor(Range slice) {
    const std::vector<std::string> words = split(answer(), ' ');
    failed = words.size() < 3 || words[0] != "counted";
    if (failed) return {};
    const double seconds = std::max(parseReal("a worker's time", words[1]), 1e-6);
    appetite = std::max(static_cast<double>(slice.size()) / seconds * kSliceSeconds, 1.0);
    Hits hits;
    for (size_t word = 2; word < words.size(); ++word) {
      hits.push_back(parseWhole("a worker's count", words[word], 0, slice.size()));
    }
    return hits;
  }

  const std::string name;
  const std::string command;
  double appetite = kFirstSlice;  // the trials that it counts in a slice's time
  bool failed = false;

 private:
  bool spawn(int socket) {
    std::vector<std::string> words = split(command, ' ');
    std::vector<char*> arguments(words.size() + 1);
    for (size_t word = 0; word < words.size(); ++word) arguments[word] = &words[word][0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    const int error =
        posix_spawn(&process_, words.at(0).c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0;
  }

  int socket_ = -1;
  pid_t process_ = 0;
};

std::vector<Range> cutSlices(Range wanted, const std::vector<double>& appetites) {
  const double all = std::accumulate(appetites.begin(), appetites.end(), 0.0);
  const double scale = std::min(1.0, static_cast<double>(wanted.size()) / all);
  std::vector<Range> slices;
  uint64_t begin = wanted.begin;
  for (const double appetite : appetites) {
    const auto share = static_cast<uint64_t>(std::ceil(appetite * scale));
    const uint64_t grain = std::min(powerOfTwoWithin(share / 8), kCoarsestCut);
    const uint64_t end = std::min(divideRoundingUp(begin + share, grain) * grain, wanted.end);
    slices.push_back({begin, end});
    begin = end;
  }
  return slices;
}

Team::Team(const std::vector<std::string>& workers) {
  workers_.reserve(workers.size());
  for (const std::string& worker : workers) workers_.emplace_back(new Worker(worker));
}

Team::~Team() = default;

std::string Team::names() const {
  std::string names;
  for (const auto& worker : workers_) names += (names.empty() ? "" : ",") + worker->name;
  return names;
}

bool Team::leaveOutFailed() {
  const auto works = [](const std::unique_ptr<Worker>& worker) { return !worker->failed; };
  const auto failed = std::stable_partition(workers_.begin(), workers_.end(), works);
  if (failed == workers_.begin())
    fail("no processor is left to count on: %s failed", names().c_str());
  const bool any = failed != workers_.end();
  for (auto worker = failed; worker != workers_.end(); ++worker) {
    std::fprintf(stderr, "warning: going on without %s, which failed: %s\n",
                 (*worker)->name.c_str(), (*worker)->command.c_str());
  }
  workers_.erase(failed, workers_.end());
  return any;
}

std::string Team::check(Range trials) {
  const std::string wrong = "wrong ";
  std::string cause;
  bool anyPassed = false;
  for (const auto& worker : workers_) worker->ask("check", trials);
  for (const auto& worker : workers_) {
    const std::string answer = worker->answer();
    worker->failed = answer != "checked";
    anyPassed = anyPassed || !worker->failed;
    if (answer.compare(0, wrong.size(), wrong) != 0) continue;
    cause = worker->name + ": " + answer.substr(wrong.size());
    if (workers_.size() > 1)
      std::fprintf(stderr, "warning: the check failed on %s\n", cause.c_str());
  }
  if (!anyPassed && !cause.empty()) return cause;
  leaveOutFailed();
  return "";
}

Tally Team::countSome(Range wanted) {
  std::vector<double> appetites;
  appetites.reserve(workers_.size());
  for (const auto& worker : workers_) appetites.push_back(worker->appetite);
  const std::vector<Range> slices = cutSlices(wanted, appetites);

  std::vector<Hits> counts;
  const double seconds = wallSeconds([&] {
    for (size_t at = 0; at < slices.size(); ++at) {
      if (slices[at].size() > 0) workers_[at]->ask("count", slices[at]);
    }
    for (size_t at = 0; at < slices.size(); ++at) {
      if (slices[at].size() > 0) counts.push_back(workers_[at]->answerFor(slices[at]));
    }
  });
  if (leaveOutFailed()) return countSome(wanted);

  Tally tally = {slices.back().end, seconds, Hits(counts[0].size())};
  for (const Hits& hits : counts) tally = joined(tally, {tally.reached, 0, hits});
  return tally;
}

}  // namespace mc
