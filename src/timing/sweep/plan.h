// Which cells a sweep is to measure, and which rows each of them gives.
#pragma once

#include "../row.h"

namespace mc {

enum class SourceKind { BuiltIn, Kernels, Program, PlainLoop };

// Code that a sweep times: ours, the user's KERNELS or PROGRAM, or the plain loop.
struct Source {
  Backend backend;
  SourceKind kind;
  std::string folder;  // of its binaries
  std::string file;    // the name of the user's file, if it is that
  Strings knobs;       // those that change it

  const char* kindName() const;  // as kernels.csv has it
  const char* sizeColumn() const { return backend == Backend::Cuda ? "blocksize" : "threads"; }
  std::string stem() const { return file.substr(0, file.rfind('.')); }
  std::string label() const;  // for people

  // Ours on the CPU, whose speed wanders: rounds.h says more.
  bool isTimedInRounds() const { return backend == Backend::OpenMp && kind != SourceKind::Program; }
};

// What one start of one binary measures.
struct Cell {
  Source source;
  std::string size;  // the block size or the thread count
  std::string trials;
  Row knobs;

  std::string defines()
      const;  // as the end of a name, which the Makefile turns back into -D options
  std::string binary() const;
  std::string name() const;   // one word, for sweep.sh
  std::string label() const;  // for people

  // A row for each kernel that kernels.csv lists for its source, with the axes and knobs filled in.
  // Until a binary has listed them, one row for the kernel `all`.
  Table rows(const Table& kernels) const;
};

// The values of every axis, under the names of the user's variables: BACKENDS, BLOCKSIZES, THREADS,
// NUMTRIALS and KNOBS. An empty BACKENDS means both.
using Lists = Row;

// A run's plan only grows: measuring one more cell must not make it forget an unfinished sweep.
Lists unionOf(const Lists& saved, const Lists& asked);

// `sources` are all that this machine can build.
std::vector<Cell> cellsOf(const Lists& lists, const std::vector<Source>& sources);

}  // namespace mc
