// Which code a sweep times, and at which cells.
#pragma once

#include "../util/run_folder.h"
#include "matrix.h"
#include "settings.h"

namespace mc {

// A source with its cells. Its axes go by their -D names.
struct Subject : Source {
  Subject(const Source& source, const Row& ofRun, const Row& ofSweep, bool isWanted)
      : Source(source), matrix(ofRun), asked(ofSweep), isAsked(isWanted) {}

  Matrix matrix;  // all that the run is to have
  Matrix asked;   // what this sweep is to measure of that
  bool isAsked;

  bool isUsers() const { return !files.empty(); }
  bool isProgram() const { return code == Code::Program || code == Code::AnyProgram; }
  const char* kindName() const;  // as kernels.csv has it
  std::string file() const { return nameOfFile(files.front()); }
  std::string stem() const { return file().substr(0, file().rfind('.')); }
  std::string label() const;  // for people

  // Of a source that runs trials: BLOCKSIZE or NUMT.
  const char* sizeName() const { return backend == Backend::Cuda ? "BLOCKSIZE" : "NUMT"; }

  // The column of results.csv that has that axis's values.
  std::string columnOf(const std::string& axis) const;
  CellNumber cellOf(const Row& row) const;  // matrix.size() if it has none such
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

}  // namespace mc
