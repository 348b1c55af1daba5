// Starts the binaries that have our harness in them, which print their own rows.
#include <algorithm>
#include <sstream>

#include "../timing/row.h"
#include "../util/process.h"
#include "measure.h"

namespace mc {
namespace {

constexpr size_t kRounds = 5;
constexpr double kEnoughSecondsOfRounds = 5;

// Rounds lie seconds apart. A rerun comes later, when the machine's load and warmth have moved on.
constexpr double kLeastSpread = 0.03;

constexpr std::uint64_t kMostTrialsToShare = 1 << 24;
constexpr std::uint64_t kTrialsOfReference = 1 << 22;

Table tableIn(const std::string& output) {
  std::istringstream text(output);
  return readTable(text, "the binary's output");
}

std::string causeOf(const Finished& finished) {
  const bool speaksForItself = !finished.errors.empty() && finished.ending != Ending::Timeout;
  return speaksForItself ? join(split(finished.errors, "\n"), "\n") : finished.failure;
}

// A user's kernel may never end. Ours take as long as their trials need.
int timeLimitOf(const Cell& cell, const Settings& settings) {
  return cell.subject->isUsers() ? settings.timeLimit : 0;
}

// The threads that fill a GPU's tables would otherwise spin, and slow the one that drives it.
Command commandFor(const Cell& cell, const Strings& words) {
  const bool isOnGpu = cell.subject->backend == Backend::Cuda;
  return {words, isOnGpu ? Row{{"OMP_WAIT_POLICY", "passive"}} : Row(), ""};
}

Finished runFor(const Cell& cell, const Strings& words, const Settings& settings) {
  return runToEnd(commandFor(cell, words), Errors::Apart, timeLimitOf(cell, settings));
}

// ---- Before any timing -------------------------------------------------------------------------

Table listKernels(const Cell& cell, const Settings& settings) {
  const Subject& subject = *cell.subject;
  if (subject.isProgram())
    return {{{"kernel", subject.stem()}, {"description", "is the program " + subject.file()}}};
  const Finished listed = runFor(cell, {binaryOf(cell, settings), "--list"}, settings);
  if (!listed.failure.empty()) fail("its kernels could not be listed: %s", causeOf(listed).c_str());
  return tableIn(listed.output);
}

void addKernels(const Cell& cell, const Sweep& sweep) {
  Table kernels = sweep.run.table("kernels.csv");
  const Field backend = {"backend", nameOf(cell.subject->backend)};
  const Field source = {"source", cell.subject->kindName()};
  if (hasRow(kernels, {backend, source}) || !exists(binaryOf(cell, sweep.settings))) return;
  for (const Row& entry : listKernels(cell, sweep.settings)) {
    if (hasRow(kernels, {backend, {"kernel", entry["kernel"]}}))
      fail("two kernels are named '%s': rename yours", entry["kernel"].c_str());
    kernels.push_back(
        {backend, {"kernel", entry["kernel"]}, source, {"description", entry["description"]}});
  }
  sweep.run.write("kernels.csv", csvOf(kernels));
}

// With one, a user's program can be checked on any ranges.
bool lacksReference(const Sweep& sweep) {
  const Row lacking = {{"reference_kind", "none"}, {"has_hit", "yes"}, {"counted_trials", ""}};
  return !sweep.run.facts()["program_source"].empty() && matches(sweep.run.facts(), lacking);
}

std::string counterOf(const Sweep& sweep) { return sweep.settings.hostFolder + "/openmp"; }
std::string limitsProgramOf(const Sweep& sweep) {
  return sweep.settings.cudaLibraryFolder + "/limits";
}

void countReference(Sweep& sweep) {
  const std::string trials = std::to_string(kTrialsOfReference);
  const Finished counted = runToEnd({{counterOf(sweep), "--count", "0:" + trials}, {}, ""});
  if (!counted.failure.empty()) return warn("could not count a reference: " + causeOf(counted));
  sweep.run.addFacts(
      {{"counted_trials", trials}, {"counted_hits", split(counted.output, " \n").at(2)}});
}

void measureLimits(const Sweep& sweep) {
  const Finished limits =
      runToEnd({{limitsProgramOf(sweep), "--device", sweep.settings.gpu}, {}, ""});
  if (limits.failure.empty()) return sweep.run.write("limits.csv", limits.output);
  warn("could not measure the card's limits: " + causeOf(limits));
}

// ---- Timing ------------------------------------------------------------------------------------

bool isTimedInRounds(const Cell& cell) { return cell.subject->backend == Backend::OpenMp; }

// Ours on the CPU, if they are quick: one start can then time several cells.
bool canShareStart(const Cell& one, const Cell& other) {
  const auto isQuick = [](const Cell& cell) {
    return isTimedInRounds(cell) && std::stoull(cell.trials()) <= kMostTrialsToShare;
  };
  return one.subject == other.subject && isQuick(one) && isQuick(other) &&
         one.kernels == other.kernels;
}

class Harness {
 public:
  // rounds.csv has the rounds so far of the rows that are not finished.
  explicit Harness(Sweep& sweep) : sweep_(sweep) {
    for (const Row& row : sweep.run.table("rounds.csv")) {
      if (sweep.results.findLike(row) == nullptr && sweep.plainLoop.findLike(row) == nullptr)
        rounds_[sweep.results.keyOf(row)].push_back(row);
    }
  }

  void measure(std::vector<Cell> cells) {
    for (round_ = 1; round_ <= kRounds && !cells.empty(); ++round_) {
      if (round_ > 1)
        printProgress(format("[round %zu] the CPU's %zu cells again", round_, cells.size()));
      measureRound(cells);
      cells = unfinished(cells);
    }
    saveRounds();
  }

 private:
  void measureRound(std::vector<Cell>& cells) {
    for (auto first = cells.begin(); first != cells.end();) {
      const auto canJoin = [&](const Cell& other) { return canShareStart(*first, other); };
      const auto end = isTimedInRounds(*first)
                           ? std::stable_partition(first + 1, cells.end(), canJoin)
                           : first + static_cast<std::ptrdiff_t>(
                                         nextToStartTogether({first, cells.end()}, sweep_).size());
      const std::vector<Cell> sharing(first, end);
      if (round_ == 1) sweep_.begin(sharing, isTimedInRounds(*first) ? ", round 1" : "");
      if (sharing.size() == 1) {
        measureOne(*first);
      } else {
        isTimedInRounds(*first) ? measureInOneStart(sharing) : measureInTurns(sharing);
      }
      first = end;
    }
  }

  // Those whose kernels have begun their rounds, and have no row yet.
  std::vector<Cell> unfinished(const std::vector<Cell>& cells) const {
    std::vector<Cell> left;
    for (Cell cell : cells) {
      Row key = cell.key();
      const auto isOver = [&](const std::string& kernel) {
        key.set({{"backend", nameOf(cell.subject->backend)}, {"kernel", kernel}});
        return rounds_.count(sweep_.results.keyOf(key)) == 0;
      };
      cell.kernels = without(cell.kernels, isOver);
      if (!cell.kernels.empty()) left.push_back(cell);
    }
    return left;
  }

  Strings wordsFor(const Cell& cell) const {
    const Settings& settings = sweep_.settings;
    Strings words = {binaryOf(cell, settings), "--csv"};
    const auto add = [&](const char* option, const std::string& value) {
      words.insert(words.end(), {option, value});
    };
    if (cell.subject->code != Code::PlainLoop) add("--kernel", join(cell.kernels, ","));
    add("--seed", std::to_string(settings.seed));
    if (cell.subject->backend == Backend::Cuda) {
      add("--device", settings.gpu);
      if (settings.wantsEnergy) words.emplace_back("--energy");
    } else {
      add("--threads", cell.size());
      add("--trials", cell.trials());
      // Its rounds are held to each other's count, and the first was held to the host's.
      if (round_ > 1 && cell.subject->code == Code::BuiltIn) words.emplace_back("--repeat");
    }
    return words;
  }

  // Gives whether it worked. A binary may give rows for some of its kernels, and fail on another.
  bool measureOne(const Cell& cell, const Finished* already = nullptr) {
    CellFailure failure = {Status::Compile, "it does not compile"};
    Table rows;
    if (exists(binaryOf(cell, sweep_.settings))) {
      const Finished finished =
          already != nullptr ? *already : runFor(cell, wordsFor(cell), sweep_.settings);
      failure = {Status::Runtime, finished.failure.empty() ? "" : causeOf(finished)};
      try {
        rows = tableIn(finished.output);
      } catch (const std::exception& unread) {
        failure = {Status::Unread, unread.what()};
      }
    }
    for (Row& row : rows) row.set(cell.key());  // its binary knows no knobs
    keep(*cell.subject, rows);
    if (!failure.cause.empty()) sweep_.reportFailure(cell, failure);
    return failure.cause.empty();
  }

  void measureInTurns(const std::vector<Cell>& cells) {
    const auto commandOf = [&](const Cell& cell) { return commandFor(cell, wordsFor(cell)); };
    const std::vector<Finished> all =
        runTogether(mapped(cells, commandOf), Errors::Apart, timeLimitOf(cells[0], sweep_.settings),
                    sweep_.settings.scratch);
    for (size_t at = 0; at < cells.size(); ++at)
      measureOne(cells[at], all[at].failure.empty() ? &all[at] : nullptr);
  }

  // The most threads and the most trials go first: new threads take 50 ms to settle on their cores,
  // and those passes see to that for all the rest. If the start fails, each cell is tried alone,
  // and has its own cause told.
  void measureInOneStart(const std::vector<Cell>& cells) {
    const auto sizesOf = [](const Row& row) {
      return std::make_pair(row.count("threads"), row.count("numtrials"));
    };
    std::vector<Cell> order = cells;
    sortBy(order, [&](const Cell& cell) { return sizesOf(cell.key()); });
    std::reverse(order.begin(), order.end());
    Strings words = wordsFor(order.front());
    words.emplace_back("--then=");
    for (auto next = order.begin() + 1; next != order.end(); ++next)
      words.back() += next->size() + ':' + next->trials() + ',';
    const Finished finished = runFor(order.front(), words, sweep_.settings);
    if (finished.failure.empty()) {
      Table rows = tableIn(finished.output);
      sortBy(rows, sizesOf);
      return keep(*order.front().subject, rows);
    }
    bool allWork = true;
    for (const Cell& cell : cells) allWork &= measureOne(cell);
    if (!allWork) return;
    sweep_.run.noteOnce("CPU cells that passed one by one had failed in one start: " +
                        split(causeOf(finished), "\n").front());
  }

  void keep(const Subject& subject, const Table& measured) {
    for (const Row& row : measured) {
      if (subject.backend == Backend::Cuda) {
        sweep_.keep(subject, row);
        continue;
      }
      const std::string key = sweep_.results.keyOf(row);
      Table rounds = rounds_[key];
      rounds_.erase(key);
      rounds.push_back(row);
      if (row["hits"] != rounds.front()["hits"]) stopForDisagreement(rounds.front(), row);
      if (areEnough(rounds)) {
        sweep_.keep(subject, mergeRounds(rounds));
      } else {
        rounds_[key] = rounds;
        sweep_.run.append("rounds.csv", {row}, headingOf(sweep_.columns));
      }
    }
  }

  [[noreturn]] void stopForDisagreement(const Row& first, const Row& row) const {
    const std::string counts =
        format("%s on %s thread(s) counted %s hits in %s trials once, and %s another time",
               row["kernel"].c_str(), row["threads"].c_str(), first["hits"].c_str(),
               row["numtrials"].c_str(), row["hits"].c_str());
    saveRounds();
    sweep_.run.addNote(counts + ", and those rounds were dropped");
    fail("%s; its rounds are dropped, and %s", counts.c_str(), sweep_.howToResume().c_str());
  }

  void saveRounds() const {
    Table all;
    for (const auto& rounds : rounds_) append(all, rounds.second);
    if (all.empty()) return sweep_.run.remove("rounds.csv");
    sweep_.run.write("rounds.csv", csvOf(all, headingOf(sweep_.columns)));
  }

  Sweep& sweep_;
  std::map<std::string, Table> rounds_;
  size_t round_ = 1;
};

}  // namespace

bool lacksLimits(const Sweep& sweep) {
  const Settings& settings = sweep.settings;
  return !settings.hasOwnAxes() && !settings.cudaLibraryFolder.empty() &&
         !exists(sweep.run.pathOf("limits.csv"));
}

Strings toolsWanted(const Sweep& sweep) {
  Strings tools;
  if (lacksLimits(sweep)) tools.push_back(limitsProgramOf(sweep));
  if (lacksReference(sweep)) tools.push_back(counterOf(sweep));
  return tools;
}

void inspect(Sweep& sweep) {
  if (sweep.isFirstWave() && lacksReference(sweep)) countReference(sweep);
  bool hasListed = false;
  for (const Cell& cell : sweep.nextWave()) {
    if (cell.kernels != Strings{"all"}) continue;
    addKernels(cell, sweep);
    hasListed = true;
  }
  if (hasListed) sweep.savePlan();
  if (sweep.isFirstWave() && lacksLimits(sweep)) measureLimits(sweep);
}

void measureKernels(Sweep& sweep, const std::vector<Cell>& cells) { Harness(sweep).measure(cells); }

bool areEnough(const Table& rounds) {
  double seconds = 0;
  for (const Row& round : rounds) seconds += round.number("samples") * secondsOf(round);
  return rounds.size() >= kRounds || seconds >= kEnoughSecondsOfRounds;
}

Row mergeRounds(Table rounds) {
  sortBy(rounds, rateOf);
  std::uint64_t samples = 0;
  for (const Row& round : rounds) samples += round.count("samples");
  Row merged = rounds[(rounds.size() - 1) / 2];
  const double across = (rateOf(rounds.back()) - rateOf(rounds.front())) / rateOf(merged);
  merged.set("spread", format("%.4f", std::max({across, merged.number("spread"), kLeastSpread})));
  merged.set("samples", std::to_string(samples));
  return merged;
}

}  // namespace mc
