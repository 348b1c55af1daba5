#include "sweep.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "../timing/row.h"

namespace mc {
namespace {

constexpr size_t kMostInWave = 128;

// If none of so many cells from all over the matrix works, the fault is hardly the cell's.
constexpr size_t kMostFailuresAtFirst = 16;

// The views and the other tables add these to a run's columns.
constexpr char kNamesTaken[] =
    "source setting down across marked best_setting best_cell backend kernel timer origin launches "
    "gpu_seconds registers local_bytes shared_bytes";
constexpr char kSpeedupNames[] = "speedup efficiency parallel_fraction";  // beside the axes

Table columnsOf(const RunFolder& run, const std::vector<Subject>& subjects,
                const Settings& settings) {
  if (settings.hasOwnAxes())
    return describeOwnColumns(subjects[0].matrix, settings, run.table("columns.csv"));
  return describeColumns(Matrix(listsIn(settings.lists["KNOBS"])).names());
}

void requireFreeNames(const Table& columns) {
  Strings names;
  for (const Row& column : columns) {
    const std::string& name = column["name"];
    const bool isUsers = isAmong(column["role"], {"axis", "knob", "measure"});
    const bool isInSpeedup =
        column["role"] != "measure" && isAmong(name, split(kSpeedupNames, " "));
    if (isAmong(name, names) || isInSpeedup || (isUsers && isAmong(name, split(kNamesTaken, " "))))
      fail(
          "the name '%s' is taken in results.csv: rename that axis, or name that measure otherwise",
          name.c_str());
    names.push_back(name);
  }
}

}  // namespace

struct Sweep::Standing {
  Merits merits;                        // of the cells that are finished, or were tried
  std::map<CellNumber, Strings> stood;  // the kernels whose rows need not be measured again
  bool hasSound = false;
};

Sweep::Sweep(Settings given)
    : settings(std::move(given)),
      run(settings.runFolder),
      subjects(subjectsOf(run, settings)),
      columns(columnsOf(run, subjects, settings)),
      results(run, "results.csv", columns),
      plainLoop(run, "plain-loop.csv", columns),
      scratch_(settings.scratch),
      tried_(scratch_.table("tried.csv")) {}

// ---- The plan ----------------------------------------------------------------------------------

// What each of its rows has, beside its axes. Until a binary has listed its kernels, that is `all`.
Table Sweep::seriesOf(const Subject& subject) const {
  if (subject.code == Code::AnyProgram) return Table(1);
  const char* backend = nameOf(subject.backend);
  Strings names = columnOf(
      rowsWhere(run.table("kernels.csv"), {{"backend", backend}, {"source", subject.kindName()}}),
      "kernel");
  if (names.empty()) names = {subject.code == Code::PlainLoop ? "plain-loop" : "all"};
  Table series;
  for (const std::string& name : names) series.push_back({{"backend", backend}, {"kernel", name}});
  return series;
}

void Sweep::check() const {
  requireFreeNames(columns);
  for (const Subject& subject : subjects) {
    const Matrix& matrix = subject.matrix;
    if (!isSearched(subject)) matrix.everyCell();
    if (!subject.isUsers()) continue;
    commandFor({&subject, 0, {}}, "", settings);
    if (ScatteredCells(matrix, settings.seed).take(1).empty()) fail("no cell meets WHERE");
    for (const auto& cell : standingOf(subject).stood) {
      if (matrix.allows(cell.first)) continue;
      fail("run %s has %s, which this WHERE leaves out: choose another RUN", run.name().c_str(),
           settingOf(matrix.valuesOf(cell.first)).c_str());
    }
    if (settings.speedupAxis.empty()) continue;
    const Axis& workers = matrix.axis(settings.speedupAxis, "SPEEDUP");
    if (!workers.hasOnlyCounts() || workers.values.size() < 2)
      fail("SPEEDUP: %s must have two or more counts of workers", workers.name.c_str());
  }
}

void Sweep::savePlan() {
  results.open();
  run.write("columns.csv", csvOf(columns));
  Row heading = seriesOf(subjects[0])[0];
  for (const Row& column : columns) {
    if (isAmong(column["role"], {"axis", "knob"})) heading.set(column["name"], "");
  }
  Table plan;
  for (const Subject& subject : subjects) {
    if (subject.code == Code::PlainLoop || isSearched(subject)) continue;
    const Table series = seriesOf(subject);
    for (const CellNumber cell : subject.matrix.everyCell()) {
      for (Row row : series) {
        row.set(Cell{&subject, cell, {}}.key());
        plan.push_back(row);
      }
    }
  }
  run.write("plan.csv", csvOf(plan, heading));
  run.saveSettings(listsOfRun(run, settings));
}

void Sweep::forgetRetries() {
  if (!keepsFailures()) return;
  const auto timedOut = [](const Row& row) { return row["status"] == nameOf(Status::Timeout); };
  if (settings.timeLimit > run.settings().number("TIMED_OUT_AT"))
    results.replaceAll(without(results.all(), timedOut));
  run.saveSettings({{"TIMED_OUT_AT", std::to_string(settings.timeLimit)}});

  const Table launches = run.table("launches.csv");
  const Merits known = standingOf(subjects[0]).merits;
  const Table kept =
      only(launches, [&](const Row& row) { return known.count(subjects[0].cellOf(row)) > 0; });
  if (kept.size() < launches.size()) run.write("launches.csv", csvOf(kept, launches[0]));
}

// ---- What is left ------------------------------------------------------------------------------

// A disturbed row counts as none, and so does one that lacks the energy that is now wanted.
Sweep::Standing Sweep::standingOf(const Subject& subject) const {
  const Rows& rows = subject.code == Code::PlainLoop ? plainLoop : results;
  const Table series = seriesOf(subject);
  const Row measure = headline();
  const double sign = measure["better"] == nameOf(Better::Less) ? -1 : 1;
  const bool isFinal = keepsFailures();
  Standing standing;
  Merits best;
  for (const Row& row : rows.all()) {
    const auto isOwn = [&](const Row& each) { return matches(row, each); };
    const CellNumber cell = anyOf(series, isOwn) ? subject.cellOf(row) : subject.matrix.size();
    if (cell == subject.matrix.size()) continue;
    double& merit = best.emplace(cell, -HUGE_VAL).first->second;
    const bool isSound = rows.isSound(row);
    if (isSound) merit = std::max(merit, sign * row.number(measure["name"]));
    standing.hasSound = standing.hasSound || isSound;
    const bool isOwed =
        !isFinal && (isDisturbed(row) || (settings.wantsEnergy && lacksEnergy(row)));
    if (!isOwed) addOnce(row["kernel"], standing.stood[cell]);
  }
  for (const auto& cell : standing.stood) {
    if (cell.second.size() == series.size()) standing.merits[cell.first] = best[cell.first];
  }
  for (const Row& row :
       rowsWhere(tried_, {{"subject", std::to_string(&subject - subjects.data())}}))
    standing.merits.insert(*best.emplace(row.count("cell"), -HUGE_VAL).first);
  return standing;
}

CellNumbers Sweep::askedCells(const Subject& subject) const {
  return only(subject.isAsked ? subject.matrix.everyCell() : CellNumbers(), [&](CellNumber cell) {
    return subject.asked.cellOf(subject.matrix.valuesOf(cell)) < subject.asked.size();
  });
}

std::vector<Cell> Sweep::nextCells(const Subject& subject) const {
  Standing standing = standingOf(subject);
  const size_t done = standing.merits.size();
  size_t most = subject.isUsers() ? kMostInWave : subject.matrix.size();
  CellNumbers wanted;
  if (keepsFailures() && !standing.hasSound) {
    // One cell at first, so that a mistake in MEASURE shows before the long part starts.
    wanted = ScatteredCells(subject.matrix, settings.seed).take(kMostFailuresAtFirst);
    most = std::max<size_t>(done, 1);
  } else if (isSearched(subject)) {
    wanted = nextCellsOfSearch(subject.matrix, settings.seed, standing.merits);
  } else {
    wanted = askedCells(subject);
  }
  if (isSearched(subject)) most = std::min(most, settings.search - std::min(done, settings.search));

  const Strings kernels = columnOf(seriesOf(subject), "kernel");
  std::vector<Cell> cells;
  for (const CellNumber number : wanted) {
    if (standing.merits.count(number) > 0 || cells.size() == most) continue;
    const auto stands = [&](const std::string& kernel) {
      return isAmong(kernel, standing.stood[number]);
    };
    cells.push_back({&subject, number, without(kernels, stands)});
  }
  return cells;
}

std::vector<Cell> Sweep::cellsReady() const {
  std::vector<Cell> wave;
  for (const Subject& subject : subjects) append(wave, nextCells(subject));
  return wave;
}

std::vector<Cell> Sweep::nextWave() const {
  const std::vector<Cell> ready = cellsReady();
  const auto isProgram = [](const Cell& cell) { return cell.subject->isProgram(); };
  return anyOf(ready, isProgram) ? only(ready, isProgram) : ready;
}

// A search may find fewer that meet WHERE.
size_t Sweep::countLeft() const {
  const std::vector<Cell> wave = cellsReady();
  size_t left = 0;
  for (const Subject& subject : subjects) {
    const auto isOwn = [&](const Cell& cell) { return cell.subject == &subject; };
    if (!anyOf(wave, isOwn)) continue;
    const Merits known = standingOf(subject).merits;
    if (isSearched(subject)) left += budgetOf(subject) - known.size();
    for (const CellNumber cell : isSearched(subject) ? CellNumbers() : askedCells(subject))
      left += 1 - known.count(cell);
  }
  return left;
}

size_t Sweep::countAsked() const {
  size_t asked = 0;
  for (const Subject& subject : subjects)
    asked += isSearched(subject) ? budgetOf(subject) : askedCells(subject).size();
  return asked;
}

bool Sweep::isPartial(const Subject& subject) const {
  const size_t done = standingOf(subject).merits.size();
  return isSearched(subject) &&
         ScatteredCells(subject.matrix, settings.seed).take(done + 1).size() > done;
}

void Sweep::announceResume() const {
  if (results.all().empty() && !exists(run.pathOf("rounds.csv"))) return;
  size_t total = 0;
  for (const Subject& subject : subjects)
    total += isSearched(subject) ? budgetOf(subject) : subject.matrix.everyCell().size();
  const size_t left = countLeft();
  printLine("Resuming " + run.name() + ": " +
            (left > 0
                 ? format("%zu of %zu cells left to measure.", left, total)
                 : "every cell is measured already. A sweep under a new RUN times them again."));
}

// ---- A wave ------------------------------------------------------------------------------------

std::vector<Cell> Sweep::startWave() {
  std::vector<Cell> wave = nextWave();
  if (isFirstWave()) scratch_.write("tried.csv", "subject,cell,failure\n");
  begun_ = rowsWhere(tried_, {{"failure", ""}}).size();
  toBegin_ = begun_ + countLeft();
  return wave;
}

void Sweep::markTried(const Cell& cell, const std::string& failure) {
  tried_.push_back({{"subject", std::to_string(cell.subject - subjects.data())},
                    {"cell", std::to_string(cell.number)},
                    {"failure", failure}});
  scratch_.append("tried.csv", {tried_.back()});
}

void Sweep::begin(const std::vector<Cell>& cells, const std::string& stage) {
  const std::string several = cells[0].subject->label() + format(", %zu cells", cells.size());
  printProgress(format("[%zu/%zu%s] ", begun_ + 1, toBegin_, stage.c_str()) +
                (cells.size() > 1 ? several : cells[0].label()));
  begun_ += cells.size();
  for (const Cell& cell : cells) markTried(cell, "");
}

void Sweep::keep(const Subject& subject, const Row& row) {
  Rows& rows = subject.code == Code::PlainLoop ? plainLoop : results;
  const Row* old = rows.findLike(row);
  if (old == nullptr || !isDisturbed(row) || isDisturbed(*old)) rows.put(row);
}

void Sweep::attempt(const Cell& cell, const std::function<void()>& work) {
  try {
    work();
  } catch (const CellFailure& failure) {
    reportFailure(cell, failure);
  } catch (const Unclear& unclear) {
    reportFailure(cell, {Status::Unread, unclear.what()});
  }
}

// One cause is told once, however many cells in a row have it.
void Sweep::reportFailure(const Cell& cell, const CellFailure& failure) {
  const std::string& cause = failure.cause;
  const std::string digest =
      digestOf(failure.status == Status::Unread ? cause.substr(0, cause.find('\n')) : cause);
  const auto last = std::find_if(tried_.rbegin(), tried_.rend(),
                                 [](const Row& row) { return !row["failure"].empty(); });
  const bool isNew = last == tried_.rend() || (*last)["failure"] != digest;
  markTried(cell, digest);
  Row row = cell.key();
  if (keepsFailures())
    row.set({{"status", nameOf(failure.status)}, {"program", cell.subject->stem()}});
  if (keepsFailures() && results.findLike(row) == nullptr) results.put(row);
  if (!isNew && failure.status == Status::Compile) return;
  clearProgress();
  std::fprintf(stderr, "FAILED: %s: %s\n", cell.label().c_str(),
               isNew ? cause.c_str() : "likewise");
}

size_t Sweep::countFailedWithoutRow() const {
  std::set<std::string> cells;
  for (const Row& row : tried_) {
    if (!row["failure"].empty() && !keepsFailures())
      cells.insert(row["subject"] + ' ' + row["cell"]);
  }
  return cells.size();
}

}  // namespace mc
