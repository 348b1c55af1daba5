// One `make sweep`: what its run has so far, and so what is to be measured next. Each step of
// sweep.sh makes one afresh from the run's files.
#pragma once

#include <map>

#include "plan.h"

namespace mc {

// ---- The rows that a run has so far, as in results.csv, and the columns that describe them ------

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
  std::string keyOf(const Row& row) const {
    std::string key;
    for (const std::string& column : keyColumns_) key += row[column] + ',';
    return key;
  }

  const Row* findLike(const Row& row) const {
    const auto place = places_.find(keyOf(row));
    return place == places_.end() ? nullptr : &rows_[place->second];
  }

  // Whether no status column marks it.
  bool isSound(const Row& row) const;

  // A new row is appended. Only one that takes another's place has the file written again.
  void put(const Row& row);

  void replaceAll(const Table& rows) {
    run_.write(file_, csvOf(rows, heading_));
    take(rows);
  }

 private:
  bool hasOwnForm() const {
    const std::string text = readFile(run_.pathOf(file_));
    return startsWith(text, csvHeader(heading_) + '\n') && text.back() == '\n' &&
           !contains(text, "\r");
  }

  void take(const Table& rows) {
    rows_ = rows;
    places_.clear();
    for (size_t at = 0; at < rows_.size(); ++at) places_[keyOf(rows_[at])] = at;
  }

  const RunFolder& run_;
  std::string file_;
  Row heading_;
  Strings keyColumns_;
  Table statusColumns_;
  Table rows_;
  std::map<std::string, size_t> places_;
};

struct CellFailure {
  Status status;
  std::string cause;
};

class Sweep : Uncopyable {
 public:
  explicit Sweep(Settings given);

  const Settings settings;
  RunFolder run;
  const std::vector<Subject> subjects;
  Table columns;
  Rows results;
  Rows plainLoop;

  // Fails if the variables do not fit each other, or the run.
  void check() const;

  // Writes results.csv's heading, columns.csv, plan.csv and the lists in settings.txt.
  void savePlan();

  // A cell that has a row is tried again only if it timed out and TIMEOUT has grown, or if the user
  // has deleted the row. What else the run has of such a cell is forgotten.
  void forgetRetries();

  // Otherwise the old figures in a sweep's summary would pass for new ones.
  void announceResume() const;

  // The cells to build and measure next. The user's programs have the first waves to
  // themselves, and what is measured may decide what comes next. A sweep tries a cell once.
  std::vector<Cell> nextWave() const;
  bool isFirstWave() const { return !exists(scratch_.pathOf("tried.csv")); }
  std::vector<Cell> startWave();

  // Prints how far the sweep has come, and counts those cells as tried. They share a start.
  void begin(const std::vector<Cell>& cells, const std::string& stage = "");

  // Adds the row, unless it was disturbed and the run has one for that cell which was not.
  void keep(const Subject& subject, const Row& row);

  // The sweep goes on. Where rows have a status, the failure is a row too. `attempt` reports a
  // CellFailure or an Unclear that the work throws.
  void attempt(const Cell& cell, const std::function<void()>& work);
  void reportFailure(const Cell& cell, const CellFailure& failure);
  size_t countFailedWithoutRow() const;
  size_t countAsked() const;

  // Whether a search has left out some of its cells.
  bool isPartial(const Subject& subject) const;

  Row headline() const { return rowWhere(columns, {{"role", "measure"}}); }
  bool keepsFailures() const { return hasRow(columns, {{"name", "status"}, {"role", "status"}}); }

  Table soundRows() const {
    return only(results.all(), [&](const Row& row) { return results.isSound(row); });
  }

  // A caveat on the run's figures, for the user now and for the report later.
  void note(const std::string& sentence) const {
    warn(sentence);
    run.addNote(sentence);
  }

  std::string howToResume() const {
    return "`make sweep RUN=" + run.name() + "` measures what is missing";
  }

 private:
  struct Standing;
  Standing standingOf(const Subject& subject) const;
  Table seriesOf(const Subject& subject) const;
  bool isSearched(const Subject& subject) const { return settings.search > 0 && subject.isUsers(); }

  size_t budgetOf(const Subject& subject) const {
    return std::min<CellNumber>(settings.search, subject.matrix.size());
  }

  CellNumbers askedCells(const Subject& subject) const;
  std::vector<Cell> nextCells(const Subject& subject) const;
  std::vector<Cell> cellsReady() const;
  size_t countLeft() const;
  void markTried(const Cell& cell, const std::string& failure);

  RunFolder scratch_;
  Table tried_;  // by this sweep: subject, cell, and a digest of any failure
  size_t begun_ = 0;
  size_t toBegin_ = 0;
};

}  // namespace mc
