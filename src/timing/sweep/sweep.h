// One `make sweep`: what it was asked for, and what its run has so far.
#pragma once

#include "../../util/run_folder.h"
#include "plan.h"

namespace mc {

struct MissingCell {
  Cell cell;
  Strings kernels;  // those that lack a row
};

bool wantsEnergy();

class Sweep {
 public:
  // From the environment, where sweep.sh puts the user's variables and the build's folders.
  Sweep();

  const RunFolder& run() const { return run_; }
  const std::string& scratch() const { return scratch_; }
  std::vector<Cell> cells() const { return cellsOf(lists_, sources_); }
  std::vector<Cell> cellsOfRun() const {
    return cellsOf(unionOf(run_.settings(), lists_), sources_);
  }

  // Whether the run has timings already, even if only a cell's first rounds.
  bool hasBegun() const;

  // A caveat on the run's figures, for the user now and for the report later.
  void note(const std::string& sentence) const;
  std::string howToResume() const;

  // A file for what stayed unclear in the output of that backend's program.
  std::string doubtsOn(Backend backend) const { return scratch_ + "/doubts-" + nameOf(backend); }

  // The program that counts a reference for the user's, or nothing if the run needs none.
  std::string referenceCounter() const;

  // The program that measures the card's limits, or nothing if the run needs none.
  std::string limitsProgram() const;

  // Writes results.csv's heading, columns.csv, plan.csv and the lists in settings.txt.
  void savePlan() const;

  // Adds what a cell's binary says to --list to kernels.csv.
  void addKernels(const Source& source, const Table& listed) const;

  // Those that lack a row. A disturbed row counts as none. After the first round, only cells that
  // have begun their rounds are wanted.
  std::vector<MissingCell> missingCells(size_t round) const;

  // Keeps one measurement's rows, and brings the files that follow from them up to date.
  void addRows(const Cell& cell, const Table& measured) const;

 private:
  class Done;
  std::string keyText(const Row& row) const { return csvLine(keyOf(row, columns_)); }
  Table takeRowsLike(const Row& row, Table& table) const;
  void writeRows(const char* file, const Table& rows) const;
  void deriveFiles(const Table& results) const;

  RunFolder run_;
  std::string scratch_;
  Lists lists_;
  std::vector<Source> sources_;
  Strings knobs_;
  Table columns_;
};

}  // namespace mc
