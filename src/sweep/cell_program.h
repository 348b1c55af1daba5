// A user's whole program, built for one cell. src/program/launches.cu says what our timer does in
// it.
#pragma once

#include "../program/folder_copy.h"
#include "../program/run.h"
#include "sweep.h"

namespace mc {

// It is started as by hand. Each start throws a CellFailure if it fails.
class CellProgram : Uncopyable {
 public:
  // Without a copy of the user's folder, it starts in an empty one.
  CellProgram(const Cell& cell, const Settings& settings, FolderCopy* copy = nullptr)
      : settings_(settings), copy_(copy) {
    folder_ = makeFolderIn(settings.scratch);
    const std::string binary = binaryOf(cell, settings);
    isBuilt_ = exists(binary);
    command_ = {commandFor(cell, isBuilt_ ? absolutePathOf(binary) : binary, settings),
                settings.programsGpu, folder_};
    command_.environment.set("MONTECARLO_SEEN", pathOf("seen"));
    if (copy == nullptr) command_.environment.set("MONTECARLO_TRIALS", cell.trials());
    for (size_t at = settings.launcher.size() + 1; copy != nullptr && at < command_.words.size();
         ++at)
      command_.words[at] = copy->redirected(command_.words[at]);
  }
  ~CellProgram() { removeFolder(folder_); }

  // For what our timer writes.
  std::string pathOf(const char* name) const { return folder_ + "/." + name; }

  Command commandWith(const Row& environment) const {
    Command command = command_;
    command.environment.set(environment);
    return command;
  }

  Finished run(const Row& environment = {}) const {
    if (!isBuilt_) throw CellFailure{Status::Compile, "it does not compile"};
    std::remove(pathOf("seen").c_str());
    const Command command = commandWith(environment);
    const Finished finished = copy_ != nullptr ? copy_->run(command, settings_.timeLimit)
                                               : runProgram(command, settings_.timeLimit);
    if (failureIn(finished).empty()) return finished;
    throw CellFailure{finished.ending == Ending::Timeout ? Status::Timeout : Status::Runtime,
                      failureIn(finished) + lastWordsOf(finished.output)};
  }

  std::string failureIn(const Finished& finished) const {
    const std::string failure =
        finished.failure.empty() ? toolFailureIn(finished.output) : finished.failure;
    return failure.empty() ? seen()["failure"] : failure;
  }

  // For a second start, in which our timer repeats the launches that it saw in the first.
  Row toTimeLaunches(const Row& first) const {
    return {{"MONTECARLO_TIMED", pathOf("timed")},
            {"MONTECARLO_REPEATABLE", first["obstacle"].empty() ? first["launches"] : "0"},
            {"MONTECARLO_KERNELS", pathOf("kernels")},
            {"MONTECARLO_ENERGY", settings_.wantsEnergy ? "1" : "0"}};
  }

  // What our timer saw of a CUDA program's latest start, or nothing.
  Row seen() const { return rowWhere(readTable(pathOf("seen")), {}); }

  // In a start of its own, since timing the launches slows them.
  Table profile() const {
    run({{"MONTECARLO_KERNELS", pathOf("kernels")}});
    return readTable(pathOf("kernels"));
  }

 private:
  const Settings& settings_;
  FolderCopy* copy_;
  bool isBuilt_;
  std::string folder_;
  Command command_;
};

}  // namespace mc
