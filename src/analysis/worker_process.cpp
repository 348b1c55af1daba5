#include "worker_process.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "../util/process.h"
#include "../util/text.h"

namespace mc {

WorkerProcess::WorkerProcess(const std::string& description)
    : name_(description.substr(0, description.rfind(':'))),
      command_(description.substr(description.rfind(':') + 1)) {
  // A socket, because writing to a pipe whose reader has died would end this process too.
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail("cannot make a socket");
  socket_ = fdopen(ends[0], "r");
  process_ = start({split(command_, " "), {}, ""}, ends[1], ends[1], STDERR_FILENO);
  close(ends[1]);
}

WorkerProcess::~WorkerProcess() {
  std::fclose(socket_);  // at the end of its input it exits
  waitpid(process_, nullptr, 0);
}

void WorkerProcess::ask(const char* verb, const Task& task) const {
  const std::string line = format("%s %s\n", verb, textOf(task).c_str());
  send(fileno(socket_), line.data(), line.size(), MSG_NOSIGNAL);  // a failure shows as no answer
}

std::string WorkerProcess::readLine() {
  char line[4096] = "";
  if (std::fgets(line, sizeof line, socket_) == nullptr) return "";
  return {line, std::strcspn(line, "\n")};
}

template <typename Number>
std::vector<Number> WorkerProcess::readNumbers(uint64_t count) {
  std::vector<Number> numbers(count);
  failed_ =
      failed_ || (count > 0 && std::fread(numbers.data(), sizeof(Number), count, socket_) != count);
  return numbers;
}

PartialSums WorkerProcess::answerToRun(const Task& task) {
  const Strings words = split(readLine(), " ");
  failed_ = words.size() != 3 || words[0] != "done";
  if (failed_) return {};
  const double seconds = std::max(parseReal("a worker's time", words[1]), 1e-6);
  trialsPerSecond_[task.reducerName] = static_cast<double>(task.batch.trials.size()) / seconds;
  piecesAtOnce_ = parseWhole("a worker's pieces", words[2], 1, UINT32_MAX);
  PartialSums result;
  result.counters = readNumbers<uint64_t>(task.counterCount);
  result.pieceSums = readNumbers<double>(task.batch.pieces().size() * task.sumCount);
  return result;
}

std::string WorkerProcess::answerToCheck() {
  const std::string wrong = "wrong ";
  const std::string answer = readLine();
  failed_ = answer != "checked";
  return answer.compare(0, wrong.size(), wrong) == 0 ? answer.substr(wrong.size()) : "";
}

double WorkerProcess::piecesIn(double seconds, const Task& task) const {
  const double firstGuess = 5e6;
  const auto known = trialsPerSecond_.find(task.reducerName);
  const double trials = seconds * (known == trialsPerSecond_.end() ? firstGuess : known->second);
  return std::max(trials / static_cast<double>(task.batch.pieceSize),
                  static_cast<double>(piecesAtOnce_));
}

}  // namespace mc
