#include "measure.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "../../util/files.h"
#include "../../util/process.h"
#include "../program/run_program.h"
#include "program_cell.h"

namespace mc {
namespace {

constexpr char kNotBuilt[] = "its program could not be built";
constexpr std::uint64_t kMostTrialsToShare = 1 << 24;

Table tableIn(const std::string& output) {
  std::istringstream text(output);
  return readTable(text, "the binary's output");
}

std::string causeOf(const Finished& finished) {
  return finished.errors.empty() ? finished.failure : join(split(finished.errors, "\n"), "\n");
}

Table listKernels(const Cell& cell) {
  const Source& source = cell.source;
  if (source.kind == SourceKind::Program) {
    return {{{"kernel", source.stem()}, {"description", "is the program " + source.file}}};
  }
  const Finished listed = runToEnd({{cell.binary(), "--list"}, {}, ""});
  if (!listed.failure.empty()) fail("its kernels could not be listed: %s", causeOf(listed).c_str());
  return tableIn(listed.output);
}

Command commandFor(const Cell& cell, const Strings& kernels, size_t round) {
  Strings words = {cell.binary(), "--csv"};
  const auto add = [&](const char* option, const std::string& value) {
    words.insert(words.end(), {option, value});
  };
  if (cell.source.kind != SourceKind::PlainLoop) add("--kernel", join(kernels, ","));
  add("--seed", environmentValue("SEED"));
  if (cell.source.backend == Backend::Cuda) {
    add("--device", environmentValue("GPU_NUMBER"));
    if (wantsEnergy()) words.emplace_back("--energy");
  } else {
    add("--threads", cell.size);
    add("--trials", cell.trials);
    // Its rounds are held to each other's count, and the first was held to the host's.
    if (round > 1 && cell.source.kind == SourceKind::BuiltIn) words.emplace_back("--repeat");
  }
  return {words, {}, ""};
}

// Ours on the CPU, if they are quick: one start can then time several cells.
bool canShareStart(const MissingCell& one, const MissingCell& other) {
  const auto isQuick = [](const Cell& cell) {
    return cell.source.isTimedInRounds() && std::stoull(cell.trials) <= kMostTrialsToShare;
  };
  return isQuick(one.cell) && isQuick(other.cell) && one.cell.binary() == other.cell.binary() &&
         one.kernels == other.kernels;
}

// A binary with several kernels may give rows for some, and fail on another.
struct Measurement {
  Table rows;
  std::string failure;
};

Measurement runCell(const Sweep& sweep, const MissingCell& missing, size_t round) {
  const Cell& cell = missing.cell;
  if (!exists(cell.binary())) return {{}, kNotBuilt};
  try {
    if (cell.source.kind == SourceKind::Program) return {measureProgram(sweep, cell), ""};
    const Finished finished = runToEnd(commandFor(cell, missing.kernels, round));
    return {tableIn(finished.output), finished.failure.empty() ? "" : causeOf(finished)};
  } catch (const std::exception& failure) {
    return {{}, failure.what()};
  }
}

// Gives whether it worked.
bool measureAlone(const Sweep& sweep, const MissingCell& missing, size_t round) {
  const Measurement measured = runCell(sweep, missing, round);
  sweep.addRows(missing.cell, measured.rows);
  const std::string& cause = measured.failure;
  if (cause.empty()) return true;
  const std::string failed = sweep.scratch() + "/failed";
  replaceFile(failed, readFile(failed) + missing.cell.name() + '\n');
  reportFailure(missing.cell.label(), cause,
                cause == kNotBuilt ? Repeats::LeftOut : Repeats::Named);
  return false;
}

// Times cells that can share a start, all or none. The most threads and the most trials go first:
// new threads take 50 ms to settle on their cores, and those passes see to that for all the rest.
Measurement runTogether(std::vector<MissingCell> cells, size_t round) {
  const auto sizeOf = [](const Cell& cell) {
    return std::make_pair(std::stoull(cell.size), std::stoull(cell.trials));
  };
  std::sort(cells.begin(), cells.end(), [&](const MissingCell& a, const MissingCell& b) {
    return sizeOf(a.cell) > sizeOf(b.cell);
  });
  Command command = commandFor(cells.front().cell, cells.front().kernels, round);
  command.words.emplace_back("--then=");
  for (auto next = cells.begin() + 1; next != cells.end(); ++next) {
    command.words.back() += next->cell.size + ':' + next->cell.trials + ',';
  }
  const Finished finished = runToEnd(command);
  if (!finished.failure.empty()) return {{}, causeOf(finished)};
  Table rows = tableIn(finished.output);
  std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return std::make_pair(a.count("threads"), a.count("numtrials")) <
           std::make_pair(b.count("threads"), b.count("numtrials"));
  });
  return {rows, ""};
}

// If the shared start fails, each cell is tried alone, and has its own cause told.
void measureTogether(const Sweep& sweep, const std::vector<MissingCell>& cells, size_t round) {
  const Measurement measured = runTogether(cells, round);
  if (measured.failure.empty()) return sweep.addRows(cells.front().cell, measured.rows);
  bool allWork = true;
  for (const MissingCell& missing : cells) allWork &= measureAlone(sweep, missing, round);
  if (!allWork) return;
  sweep.run().noteOnce("CPU cells that passed one by one had failed in one start: " +
                       split(measured.failure, "\n").front());
}

// A log gets a line for each start of the first round, and then one for each round.
void announce(const Cell& cell, size_t sharing, size_t number, size_t total, size_t round) {
  if (round > 1 && number > 1 && !printsToTerminal()) return;
  const std::string ofRounds = cell.source.isTimedInRounds() ? format(", round %zu", round) : "";
  printProgress(
      format("[%zu/%zu%s] ", number, total, ofRounds.c_str()) +
      (sharing > 1 ? cell.source.label() + format(", %zu cells", sharing) : cell.label()));
}

// A user's program can then be checked on any ranges.
void countReference(const Sweep& sweep) {
  const std::string trials = std::to_string(1 << 22);
  const Finished counted = runToEnd({{sweep.referenceCounter(), "--count", "0:" + trials}, {}, ""});
  if (!counted.failure.empty()) return warn("could not count a reference: " + causeOf(counted));
  const std::string hits = split(counted.output, " \n").at(2);
  sweep.run().write("machine.txt", readFile(sweep.run().pathOf("machine.txt")) +
                                       "counted_trials: " + trials + "\ncounted_hits: " + hits +
                                       '\n');
}

}  // namespace

void inspect(const Sweep& sweep) {
  if (!sweep.referenceCounter().empty()) countReference(sweep);
  for (const MissingCell& missing : sweep.missingCells(1)) {
    const Cell& cell = missing.cell;
    const bool isListed = cell.rows(sweep.run().table("kernels.csv")).front()["kernel"] != "all";
    if (!isListed && exists(cell.binary())) sweep.addKernels(cell.source, listKernels(cell));
  }
  sweep.savePlan();
  if (sweep.limitsProgram().empty()) return;
  const Finished limits =
      runToEnd({{sweep.limitsProgram(), "--device", environmentValue("GPU_NUMBER")}, {}, ""});
  if (limits.failure.empty()) return sweep.run().write("limits.csv", limits.output);
  warn("could not measure the card's limits: " + causeOf(limits));
}

void measureRound(const Sweep& sweep, size_t round) {
  std::vector<MissingCell> cells = sweep.missingCells(round);
  for (auto first = cells.begin(); first != cells.end();) {
    const auto canJoin = [&](const MissingCell& other) { return canShareStart(*first, other); };
    const auto end = std::stable_partition(first + 1, cells.end(), canJoin);
    const std::vector<MissingCell> start(first, end);
    announce(first->cell, start.size(), first - cells.begin() + 1, cells.size(), round);
    if (start.size() > 1) {
      measureTogether(sweep, start, round);
    } else {
      measureAlone(sweep, *first, round);
    }
    first = end;
  }
  clearProgress();
}

size_t countFailedCells(const Sweep& sweep) {
  const Strings names = readLines(sweep.scratch() + "/failed");
  return std::set<std::string>(names.begin(), names.end()).size();
}

}  // namespace mc
