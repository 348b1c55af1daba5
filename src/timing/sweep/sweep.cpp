#include "sweep.h"

#include <algorithm>
#include <set>

#include "../../util/files.h"
#include "../../util/process.h"
#include "findings.h"
#include "model.h"
#include "rounds.h"

namespace mc {
namespace {

// The GPU's come first, while the driver is still awake from the build.
std::vector<Source> sourcesInEnvironment(const Row& facts) {
  std::vector<Source> sources;
  const auto addUsers = [&](Backend backend, SourceKind kind, const std::string& prefix) {
    const std::string path = environmentValue(prefix + "_SOURCE");
    if (path.empty()) return;
    sources.push_back({backend, kind, environmentValue(prefix + "_DIR"), nameOfFile(path),
                       split(environmentValue(prefix + "_KNOBS"), " ")});
  };
  if (!facts["gpu"].empty()) {
    sources.push_back({Backend::Cuda, SourceKind::BuiltIn, environmentValue("CUDA_DIR"), "", {}});
  }
  addUsers(Backend::Cuda, SourceKind::Kernels, "KERNELS");
  addUsers(Backend::Cuda, SourceKind::Program, "CUDA_PROGRAM");
  const bool hasCudaOfUsers = !sources.empty() && !sources.back().file.empty();
  addUsers(Backend::OpenMp, SourceKind::Program, "OPENMP_PROGRAM");
  if (!hasCudaOfUsers && !environmentValue("OPENMP_PROGRAM_SOURCE").empty())
    return {sources.back()};
  for (const SourceKind kind : {SourceKind::BuiltIn, SourceKind::PlainLoop}) {
    sources.push_back({Backend::OpenMp, kind, environmentValue("HOST_DIR"), "", {}});
  }
  return sources;
}

// Rows can be added only to a file that is as we write it. It may lack columns that are newer.
void requireOwnForm(const std::string& path, const Row& heading) {
  const std::string text = readFile(path);
  const std::string header = text.substr(0, text.find('\n'));
  const bool isOurs = contains(header, ",timer") && csvHeader(heading).find(header) == 0;
  if (isOurs && text.back() == '\n' && !contains(text, "\r")) return;
  fail("another program has rewritten %s. It can be drawn but not added to: choose another RUN.",
       path.c_str());
}

}  // namespace

bool wantsEnergy() { return environmentValue("ENERGY") == "1"; }

class Sweep::Done {
 public:
  Done(const Sweep& sweep, size_t round)
      : sweep_(sweep), round_(round), kernels_(sweep.run_.table("kernels.csv")) {
    addKeys("results.csv", finished_);
    addKeys("plain-loop.csv", finished_);
    addKeys("rounds.csv", begun_);
  }

  Strings missingKernels(const Cell& cell) const {
    Strings kernels;
    for (const Row& row : cell.rows(kernels_)) {
      const std::string key = sweep_.keyText(row);
      if (finished_.count(key) == 0 && (round_ == 1 || begun_.count(key) > 0))
        kernels.push_back(row["kernel"]);
    }
    return kernels;
  }

 private:
  void addKeys(const char* file, std::set<std::string>& keys) const {
    for (const Row& row : sweep_.run_.table(file)) {
      if (!isDisturbed(row) && !(wantsEnergy() && lacksEnergy(row)))
        keys.insert(sweep_.keyText(row));
    }
  }

  const Sweep& sweep_;
  size_t round_;
  Table kernels_;
  std::set<std::string> finished_;
  std::set<std::string> begun_;
};

Sweep::Sweep()
    : run_(environmentValue("RUN_DIR")),
      scratch_(environmentValue("SCRATCH")),
      sources_(sourcesInEnvironment(run_.facts())),
      knobs_(split(run_.facts()["knobs"], " ")),
      columns_(describeColumns(knobs_)) {
  for (const char* name : {"BLOCKSIZES", "NUMTRIALS", "THREADS", "BACKENDS", "KNOBS"}) {
    lists_.set(name, environmentValue(name));
  }
}

bool Sweep::hasBegun() const {
  return !run_.table("results.csv").empty() || exists(run_.pathOf("rounds.csv"));
}

void Sweep::note(const std::string& sentence) const {
  warn(sentence);
  run_.addNote(sentence);
}

std::string Sweep::howToResume() const {
  return "`make sweep RUN=" + run_.name() + "` measures what is missing";
}

std::string Sweep::referenceCounter() const {
  const Row lacking = {{"reference_kind", "none"}, {"has_hit", "yes"}, {"counted_trials", ""}};
  return hasProgram(run_.facts()) && matches(run_.facts(), lacking)
             ? environmentValue("HOST_DIR") + "/openmp"
             : "";
}

std::string Sweep::limitsProgram() const {
  const std::string folder = environmentValue("CUDA_LIBRARY_DIR");
  return folder.empty() || exists(run_.pathOf("limits.csv")) ? "" : folder + "/limits";
}

void Sweep::writeRows(const char* file, const Table& rows) const {
  run_.write(file, csvOf(rows, headingWith(knobs_)));
}

void Sweep::savePlan() const {
  if (readFile(run_.pathOf("results.csv")).empty()) writeRows("results.csv", {});
  requireOwnForm(run_.pathOf("results.csv"), headingWith(knobs_));
  run_.write("columns.csv", csvOf(columns_));

  const Table kernels = run_.table("kernels.csv");
  Table plan;
  for (const Cell& cell : cellsOfRun()) {
    if (cell.source.kind == SourceKind::PlainLoop) continue;
    for (const Row& row : cell.rows(kernels)) plan.push_back(row);
  }
  run_.write("plan.csv", csvOf(plan));
  run_.saveSettings(unionOf(run_.settings(), lists_));
}

void Sweep::addKernels(const Source& source, const Table& listed) const {
  Table kernels = run_.table("kernels.csv");
  for (const Row& entry : listed) {
    Row kernel = {{"backend", nameOf(source.backend)}, {"kernel", entry["kernel"]}};
    if (!rowsWhere(kernels, kernel).empty()) {
      fail("two kernels are named '%s': rename yours", entry["kernel"].c_str());
    }
    kernel.set({{"source", source.kindName()}, {"description", entry["description"]}});
    kernels.push_back(kernel);
  }
  run_.write("kernels.csv", csvOf(kernels));
}

std::vector<MissingCell> Sweep::missingCells(size_t round) const {
  const Done done(*this, round);
  std::vector<MissingCell> missing;
  for (const Cell& cell : cells()) {
    const Strings kernels = done.missingKernels(cell);
    if (!kernels.empty()) missing.push_back({cell, kernels});
  }
  return missing;
}

Table Sweep::takeRowsLike(const Row& row, Table& table) const {
  const Row key = keyOf(row, columns_);
  const auto taken = std::stable_partition(table.begin(), table.end(),
                                           [&](const Row& other) { return !matches(other, key); });
  Table rows(taken, table.end());
  table.erase(taken, table.end());
  return rows;
}

void Sweep::addRows(const Cell& cell, const Table& measured) const {
  const bool isPlainLoop = cell.source.kind == SourceKind::PlainLoop;
  const char* file = isPlainLoop ? "plain-loop.csv" : "results.csv";
  Table rounds = run_.table("rounds.csv");
  Table finished;
  std::string disagreement;
  for (Row row : measured) {
    if (cell.source.kind == SourceKind::Kernels) row.set(cell.knobs);  // its binary knows none
    Table itsRounds = takeRowsLike(row, rounds);
    itsRounds.push_back(row);
    if (!cell.source.isTimedInRounds()) {
      finished.push_back(row);
    } else if (row["hits"] != itsRounds.front()["hits"]) {
      disagreement =
          format("%s on %s thread(s) counted %s hits in %s trials once, and %s another time",
                 row["kernel"].c_str(), row["threads"].c_str(), itsRounds.front()["hits"].c_str(),
                 row["numtrials"].c_str(), row["hits"].c_str());
    } else if (areEnough(itsRounds)) {
      finished.push_back(mergeRounds(itsRounds));
    } else {
      rounds.insert(rounds.end(), itsRounds.begin(), itsRounds.end());
    }
  }

  if (!finished.empty()) {
    Table rows = run_.table(file);
    for (const Row& row : finished) {
      const Table old = takeRowsLike(row, rows);  // disturbed, or without its energy
      const bool isWorse = !old.empty() && isDisturbed(row) && !isDisturbed(old.front());
      rows.push_back(isWorse ? old.front() : row);
    }
    writeRows(file, rows);
    if (!isPlainLoop) deriveFiles(rows);
  }
  if (rounds.empty()) {
    std::remove(run_.pathOf("rounds.csv").c_str());
  } else {
    writeRows("rounds.csv", rounds);
  }
  if (disagreement.empty()) return;
  run_.addNote(disagreement + ", and those rounds were dropped");
  fail("%s; its rounds are dropped, and %s", disagreement.c_str(), howToResume().c_str());
}

void Sweep::deriveFiles(const Table& results) const {
  const Table probability = largestProbability(results, run_.table("kernels.csv"));
  if (!probability.empty()) run_.write("probability.csv", csvOf(probability));
  const Table limits = run_.table("limits.csv");
  if (limits.empty()) return;
  const Table model =
      predictClassic(results, limits, run_.facts().number("classic_bytes_per_trial"));
  if (!model.empty()) run_.write("model.csv", csvOf(model));
}

}  // namespace mc
