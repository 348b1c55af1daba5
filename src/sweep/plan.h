// What a sweep is asked to do: which code it times, and at which cells.
#pragma once

#include <iosfwd>

#include "../program/reader.h"
#include "../timing/row.h"
#include "../util/run_folder.h"
#include "matrix.h"

namespace mc {

// All that a sweep is asked to do. sweep.sh checks the form of the user's variables and leaves them
// in the environment, with the build's folders. Only readSettings looks there.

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

// ---- Which code a sweep times, and at which cells -----------------------------------------------

// A source with its cells. Its axes go by their -D names.
struct Subject : Source {
  Subject(const Source& source, const Row& ofRun, const Row& ofSweep, bool isWanted)
      : Source(source), matrix(ofRun), asked(ofSweep), isAsked(isWanted) {}

  Matrix matrix;  // all that the run is to have
  Matrix asked;   // what this sweep is to measure of that
  bool isAsked;

  bool isUsers() const { return !files.empty(); }
  bool isProgram() const { return code == Code::Program || code == Code::AnyProgram; }

  // As kernels.csv has it.
  const char* kindName() const {
    const char* const names[] = {"built-in", "plain", "kernels", "program", "program"};
    return names[static_cast<int>(code)];
  }

  std::string file() const { return nameOfFile(files.front()); }
  std::string stem() const { return file().substr(0, file().rfind('.')); }

  // For people.
  std::string label() const {
    return isUsers() ? file() : code == Code::PlainLoop ? "plain loop" : nameOf(backend);
  }

  // Of a source that runs trials: BLOCKSIZE or NUMT.
  const char* sizeName() const { return backend == Backend::Cuda ? "BLOCKSIZE" : "NUMT"; }

  // The column of results.csv that has that axis's values.
  std::string columnOf(const std::string& axis) const {
    static const Row columns = {
        {"BLOCKSIZE", "blocksize"}, {"NUMT", "threads"}, {"NUMTRIALS", "numtrials"}};
    return code == Code::AnyProgram || columns[axis].empty() ? axis : columns[axis];
  }

  // Matrix.size() if it has none such.
  CellNumber cellOf(const Row& row) const {
    Row values;
    for (const Axis& axis : matrix.axes()) values.set(axis.name, row[columnOf(axis.name)]);
    return matrix.cellOf(values);
  }
};

// What one start of one binary measures.
struct Cell {
  const Subject* subject;
  CellNumber number;
  Strings kernels;  // those that lack a row

  Row values() const { return subject->matrix.valuesOf(number); }
  Row key() const;  // the same, under their columns
  std::string size() const { return values()[subject->sizeName()]; }
  std::string trials() const { return values()["NUMTRIALS"]; }
  std::string label() const;  // for people
};

// A run's lists only grow: measuring one more cell must not make it forget an unfinished sweep. An
// empty BACKENDS means both.
Row unionOf(const Row& saved, const Row& asked);
Row listsOfRun(const RunFolder& run, const Settings& settings);

// In the order in which they are measured. WHERE restricts each of the user's that has its names.
std::vector<Subject> subjectsOf(const RunFolder& run, const Settings& settings);

// An axis is a -D, unless ARGS or LAUNCHER has it.
Row definesOf(const Cell& cell, const Settings& settings);

// LAUNCHER, the binary and ARGS, with that cell's values.
Strings commandFor(const Cell& cell, const std::string& binary, const Settings& settings);

// Files for make to build. One of the user's finds its -D options in the scratch folder, since its
// name could not hold them all.
std::string binaryOf(const Cell& cell, const Settings& settings);
std::string targetFor(const Subject& subject, const char* prefix, const Row& defines,
                      const Settings& settings);

// What a user's code depends on. A probe is a cell as the preprocessor leaves it, so a few of them
// show which -D names count and which headers are read.

// Cuts the preprocessor's output down to a digest, and a line for each file but the system's.
std::string summariseProbe(std::istream& preprocessed);

struct Probed {
  Strings wanted;  // what make is to preprocess next; until there is none, the rest is not known
  Strings knobs;   // those that change the code
  Strings files;   // that any cell may read, with the libraries in FLAGS
};

// Two probes that differ settle an axis, so most need one turn. Fails for an axis that changes
// nothing, unless it is a knob, which another file may use.
Probed examineProbes(const Subject& subject, const Settings& settings);

// Fails if one of them has changed since the run read it.
void requireUnchanged(const Strings& files, const RunFolder& run, const Settings& settings);

// Once the run is made, keeps there the digests of all that were asked about.
void recordFiles(const RunFolder& run, const Settings& settings);

}  // namespace mc
