// The checked programs' rows: on the screen, in check.csv, and as feedback to hand back.
#pragma once

#include "../util/run_folder.h"
#include "submission.h"

namespace mc {

// A line for each program, with its cause beneath.
class MarkTable {
 public:
  explicit MarkTable(const std::vector<Submission>& programs);
  std::string heading() const;
  std::string linesOf(const Row& row) const;

 private:
  std::string line(const Strings& cells) const;

  size_t width_ = sizeof "program" - 1;
};

// As "3 right, 1 wrong", with a line on any that are for another problem than most.
std::string tallyOf(const Table& rows);

// A run keeps the rows of every check into it.
class Marks {
 public:
  explicit Marks(const std::string& folder);

  // Another file may have had its name in an earlier check.
  std::string nameFor(const Submission& program) const;

  // Empty unless it has been judged with that digest of its files and the settings.
  Row kept(const std::string& name, const std::string& digest) const;

  void keep(const Row& row);

 private:
  RunFolder run_;
  Table rows_;
};

}  // namespace mc
