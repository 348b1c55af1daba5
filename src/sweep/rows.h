// The rows that a run has so far, as in results.csv, and the columns that describe them.
#pragma once

#include <map>

#include "../util/run_folder.h"
#include "matrix.h"
#include "settings.h"

namespace mc {

// A cell's status, after the T4 format for auto-tuning results. Only the first two have a value.
enum class Status { Ok, Wrong, Compile, Runtime, Timeout, Unread };
const char* nameOf(Status status);

// columns.csv for a program with AXES. The measures keep the labels and units that `saved` has.
Table describeOwnColumns(const Matrix& matrix, const Settings& settings, const Table& saved);

// A row with those columns, all empty.
Row headingOf(const Table& columns);

class Rows {
 public:
  // A file that is not as we write it has no rows here.
  Rows(const RunFolder& run, std::string file, const Table& columns);

  // Makes the file if it is not there. Fails if rows could not be added to it.
  void open() const;

  const Table& all() const { return rows_; }

  // What tells a row from every other: its series, its axes and its knobs.
  std::string keyOf(const Row& row) const;
  const Row* findLike(const Row& row) const;

  // Whether no status column marks it.
  bool isSound(const Row& row) const;

  // A new row is appended. Only one that takes another's place has the file written again.
  void put(const Row& row);
  void replaceAll(const Table& rows);

 private:
  bool hasOwnForm() const;
  void index();

  const RunFolder& run_;
  std::string file_;
  Row heading_;
  Strings keyColumns_;
  Table statusColumns_;
  Table rows_;
  std::map<std::string, size_t> places_;
};

}  // namespace mc
