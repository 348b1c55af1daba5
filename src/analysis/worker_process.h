// The runner's end of one worker. worker/serve.h is the other end, and says what passes between.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <map>

#include "task.h"

namespace mc {

class WorkerProcess {
 public:
  // NAME:COMMAND, with spaces between the command's words.
  explicit WorkerProcess(const std::string& description);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  const std::string& name() const { return name_; }
  const std::string& command() const { return command_; }
  bool hasFailed() const { return failed_; }

  // Asking does not wait, so that all the workers run at once.
  void ask(const char* verb, const Task& task) const;
  PartialSums answerToRun(const Task& task);
  std::string answerToCheck();  // why it is wrong, if it says so

  // How many of the task's pieces it takes in that time, going by its last of that kind.
  double piecesIn(double seconds, const Task& task) const;

 private:
  std::string readLine();

  template <typename Number>
  std::vector<Number> readNumbers(uint64_t count);

  std::string name_;
  std::string command_;
  std::FILE* socket_ = nullptr;
  pid_t process_ = 0;
  bool failed_ = false;
  uint64_t piecesAtOnce_ = 1;
  std::map<std::string, double> trialsPerSecond_;
};

}  // namespace mc
