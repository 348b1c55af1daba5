// All that a sweep is asked to do. sweep.sh checks the form of the user's variables and leaves them
// in the environment, with the build's folders. Only readSettings looks there.
#pragma once

#include "../program/choice.h"
#include "../timing/result.h"

namespace mc {

enum class Code {
  BuiltIn,     // our kernels
  PlainLoop,   // the loop that a student writes for Project #1
  Kernels,     // KERNELS
  Program,     // a PROGRAM that runs the scenario's trials
  AnyProgram,  // a PROGRAM with AXES and measures of its own
};

// Code that a sweep times.
struct Source {
  Code code;
  Backend backend;
  std::string folder;  // of its binaries, or until they are known, of its probes
  Strings files;       // the user's, in mirrors of their folders
  Strings knobs;       // those that change it
};

struct Settings {
  std::string runFolder;
  std::string scratch;
  std::string hostFolder;         // of our binaries for the CPU
  std::string cudaFolder;         // and for the GPU
  std::string cudaLibraryFolder;  // empty if this sweep uses no GPU
  std::vector<Source> userSources;
  Strings flags;

  // Which cells. `lists` has BACKENDS, BLOCKSIZES, THREADS, NUMTRIALS and KNOBS, or else AXES.
  Row lists;
  std::string where;
  size_t search;  // the most cells of the user's to measure, or 0 for all of them
  std::uint64_t seed;

  // How they are run.
  int timeLimit;
  std::uint64_t cores;
  std::string gpu;  // its number, if there is one
  Row programsGpu;  // the environment that makes it a program's only one
  bool wantsEnergy;
  std::string programFolder;
  Strings launcher;
  Strings arguments;

  // What is kept of a program's output.
  std::vector<Choice> measures;
  char decimalMark;
  Better best;
  std::string expected;
  std::string speedupAxis;

  bool hasOwnAxes() const { return !lists["AXES"].empty(); }
};

Settings readSettings();

}  // namespace mc
