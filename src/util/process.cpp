#include "process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "files.h"
#include "stopwatch.h"
#include "text.h"

namespace mc {
namespace {

constexpr int kCannotStart = 127;  // as a shell has it
constexpr int kAdoptOrphans = 36;  // PR_SET_CHILD_SUBREAPER, which old headers lack
constexpr size_t kMostOutput = 16 << 20;

class Pipe : Uncopyable {
 public:
  Pipe() {
    if (pipe2(ends_, O_CLOEXEC) != 0) fail("cannot make a pipe: %s", std::strerror(errno));
    fcntl(reader(), F_SETFL, O_NONBLOCK);
  }
  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }

  // What is waiting, up to all that a pipe holds.
  void readInto(std::string& text) const {
    char letters[1 << 16];
    const ssize_t count = read(reader(), letters, sizeof letters);
    if (count > 0) text.append(letters, static_cast<size_t>(count));
  }

 private:
  int ends_[2] = {-1, -1};
};

// Becomes readable when a child ends, so that its time is not rounded up to the next look.
class ChildSignal : Uncopyable {
 public:
  ChildSignal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, &usual_);
    reader_ = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
  }
  ~ChildSignal() {
    close(reader_);
    sigprocmask(SIG_SETMASK, &usual_, nullptr);
  }

  int reader() const { return reader_; }

  void clear() const {
    signalfd_siginfo signal = {};
    while (read(reader_, &signal, sizeof signal) > 0) continue;
  }

 private:
  sigset_t usual_ = {};
  int reader_;
};

// This process adopts its children's orphans, so each round reaches one generation further.
void endChildren() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    const Strings processes = pathsLike("/proc/[0-9]*");
    if (processes.empty()) return;
    for (const std::string& process : processes) {
      if (contains(readFile(process + "/status"), format("\nPPid:\t%d\n", getpid())))
        kill(std::stoi(nameOfFile(process)), SIGKILL);
    }
  }
}

void recordEnding(int status, Finished& finished) {
  if (WIFSIGNALED(status)) {
    finished.ending = WTERMSIG(status) == SIGSEGV ? Ending::SegmentationFault : Ending::OtherSignal;
    finished.failure = format("it crashed (%s)", strsignal(WTERMSIG(status)));
  } else if (status != 0) {
    finished.ending = Ending::ErrorStatus;
    finished.failure = format("it exited with status %d", WEXITSTATUS(status));
  }
}

}  // namespace

pid_t start(const Command& command, int input, int output, int errors, const LastStep& lastStep) {
  Strings words = command.words;
  std::vector<char*> arguments(words.size() + 1);
  for (size_t word = 0; word < words.size(); ++word) arguments[word] = &words[word][0];
  const pid_t child = fork();
  if (child < 0) fail("cannot start a process: %s", std::strerror(errno));
  if (child > 0) return child;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  for (const Field& variable : command.environment.fields()) {
    setenv(variable.column.c_str(), variable.text.c_str(), 1);
  }
  _exit(statusOf("error", [&] {
    if (lastStep) lastStep();
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0)
      execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    return kCannotStart;
  }));
}

Finished runToEnd(const Command& command, Errors errors, int timeLimit, const LastStep& lastStep) {
  prctl(kAdoptOrphans, 1);
  const Pipe output;
  const Pipe apart;
  const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (nothing < 0) fail("cannot open /dev/null");
  const Stopwatch running;
  const pid_t child = start(command, nothing, output.writer(),
                            (errors == Errors::Apart ? apart : output).writer(), lastStep);
  close(nothing);

  // The pipes' end would not do as the sign: a process that it left behind may hold them open.
  const ChildSignal ended;
  Finished finished;
  int status = 0;
  for (bool hasEnded = false; !hasEnded;) {
    if (timeLimit > 0 && running.seconds() > timeLimit) {
      finished.ending = Ending::Timeout;
      finished.failure = format("it was still running after TIMEOUT=%d seconds", timeLimit);
    } else if (finished.output.size() + finished.errors.size() > kMostOutput) {
      finished.ending = Ending::Flood;
      finished.failure = format("it printed over %zu MB", kMostOutput >> 20);
    }
    if (!finished.failure.empty()) kill(child, SIGKILL);
    hasEnded = waitpid(child, &status, finished.failure.empty() ? WNOHANG : 0) != 0;
    finished.seconds = running.seconds();
    pollfd readers[] = {
        {output.reader(), POLLIN, 0}, {apart.reader(), POLLIN, 0}, {ended.reader(), POLLIN, 0}};
    if (!hasEnded) poll(readers, 3, /*milliseconds=*/5);
    ended.clear();
    output.readInto(finished.output);
    apart.readInto(finished.errors);
  }
  endChildren();
  if (finished.ending == Ending::Success) recordEnding(status, finished);
  return finished;
}

std::string environmentValue(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? "" : value;
}

}  // namespace mc
