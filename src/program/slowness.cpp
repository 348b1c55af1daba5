#include "slowness.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "../timing/row.h"
#include "../util/pattern.h"
#include "../util/portable.h"
#include "kernel_name.h"

namespace mc {
namespace {

// ---- What its PTX shows -------------------------------------------------------------------------

// Each function's lines by its symbol, from the PTX that starts at `start`.
std::map<std::string, Strings> functionsIn(const std::string& binary, size_t start) {
  static const Pattern heading("^(\\.[a-z]+ +)*\\.(entry|func) +(\\([^)]*\\) *)?");
  std::map<std::string, Strings> functions;
  std::string symbol;
  for (const std::string& line : split(&binary[start], "\n")) {  // it ends at a zero byte
    const Pattern::Match match = heading.find(line);
    if (match.found) symbol = match.after.substr(0, match.after.find_first_of("( "));
    if (!symbol.empty()) functions[symbol].push_back(line);
  }
  return functions;
}

bool isDoubleOperation(const std::string& line) {
  static const Pattern arithmetic(
      "(^|[[:space:]])(add|sub|mul|mad|fma|div|rcp|r?sqrt)[.a-z]*\\.f64");
  // sinf and cosf themselves multiply by this, pi / 2^65, though only for angles over 100,000.
  return arithmetic.isIn(line) && !contains(line, "0d3BF921FB54442D19");
}

KernelCode codeFrom(const std::string& entry, const std::map<std::string, Strings>& functions) {
  static const Pattern stack("__local_depot[0-9]+\\[");
  KernelCode code;
  code.isFound = true;
  Strings reached = {entry};
  for (size_t at = 0; at < reached.size(); ++at) {
    for (const std::string& line : functions.at(reached[at])) {
      code.doubleOperations += isDoubleOperation(line);
      code.stackBytes += std::strtoull(stack.find(line).after.c_str(), nullptr, 10);
      for (const std::string& word : split(line, " \t,;()")) {
        if (functions.count(word) > 0) addOnce(word, reached);
      }
    }
  }
  return code;
}

constexpr double kWellShort = 0.75;  // of our rate

// ---- Whether it is slow ------------------------------------------------------------------------

constexpr double kLeastGainFromThreads = 1.15;
constexpr double kSecondsWorthSharing = 0.5e-3;  // far over the cost of starting threads
constexpr double kModelTolerance = 0.15;

std::string rateText(double rate) { return format(rate < 100 ? "%.3g" : "%.0f", rate); }

// An empty row, whose rate is 0, if there are none.
Row fastestOf(const Table& rows) { return rowWithMost(rows, "megatrials_per_second"); }

// Those of `rows` at the most trials that `others` have too.
Table atMostSharedTrials(const Table& rows, const Table& others) {
  uint64_t most = 0;
  for (const Row& row : rows) {
    if (hasRow(others, {{"numtrials", row["numtrials"]}}))
      most = std::max(most, row.count("numtrials"));
  }
  return rowsWhere(rows, {{"numtrials", std::to_string(most)}});
}

Shortfall against(const Row& row, double ourSeconds, const char* ours) {
  const double share = ourSeconds / secondsOf(row);
  if (share >= kWellShort) return {};
  return {row,
          format("At %s trials its best is %s MegaTrials/s, which is %.2g%% of the %s %s.",
                 row["numtrials"].c_str(), rateText(rateOf(row)).c_str(), 100 * share,
                 rateText(rateOf(row) / share).c_str(), ours),
          ourSeconds, false};
}

// Where all of the sweep's blocks are small, they hold classic back too. The model then says what
// it would take without them.
double secondsWithLargerBlocks(const Row& classic, const Table& model) {
  for (const Row& cell : rowsWhere(model, classic.restrictedTo({"blocksize", "numtrials"}))) {
    if (std::fabs(cell.number("error")) <= kModelTolerance)
      return cell.number("launch_seconds") + cell.number("memory_seconds");
  }
  return secondsOf(classic);
}

Shortfall onGpu(const Table& rows, const Measured& run) {
  const Table classic =
      without(rowsWhere(run.results, {{"backend", "cuda"}, {"kernel", "classic"}}), isDisturbed);
  const Row best = fastestOf(atMostSharedTrials(rows, classic));
  if (best.empty()) return {};
  const Row ours = fastestOf(atMostSharedTrials(classic, rows));
  const double unhindered = secondsWithLargerBlocks(ours, run.model);
  return unhindered < kWellShort * secondsOf(ours)
             ? against(best, unhindered, "that the model gives classic with larger blocks")
             : against(best, secondsOf(ours), "of classic");
}

// Of one kernel, setting and number of trials, the fastest row on several threads with a core each.
Row fastestOnSeveral(const Row& alone, const Table& rows, const Row& facts) {
  const Row alike = alone.restrictedTo(split("backend kernel numtrials " + facts["knobs"], " "));
  return fastestOf(only(rowsWhere(rows, alike), [&](const Row& row) {
    return row.count("threads") > 1 && row.count("threads") <= facts.count("cores");
  }));
}

// Whether the fastest row on one thread has several threads beside it that gain nothing.
bool gainsNothing(const Table& rows, const Row& facts, Row& alone, Row& several) {
  const Table onOne = rowsWhere(rows, {{"threads", "1"}});
  alone = fastestOf(atMostSharedTrials(onOne, onOne));
  several = fastestOnSeveral(alone, rows, facts);
  return rateOf(several) > 0 && rateOf(several) < kLeastGainFromThreads * rateOf(alone) &&
         secondsOf(alone) >= kSecondsWorthSharing;
}

Shortfall onCpu(const Table& rows, const Measured& run) {
  Row alone;
  Row several;
  const bool isMachineBusy = gainsNothing(run.plainLoop, run.facts, alone, several);
  if (!isMachineBusy && gainsNothing(rows, run.facts, alone, several)) {
    return {several,
            format("At %s trials it gains nothing from threads: it does %s MegaTrials/s on one, "
                   "and at best %s on more.",
                   alone["numtrials"].c_str(), rateText(rateOf(alone)).c_str(),
                   rateText(rateOf(several)).c_str()),
            0, true};
  }
  const Row best = fastestOf(atMostSharedTrials(rows, run.plainLoop));
  if (best.empty()) return {};
  const Row ours = fastestOf(atMostSharedTrials(run.plainLoop, rows));
  return against(best, secondsOf(ours), "of the plain loop");
}

// ---- Why ---------------------------------------------------------------------------------------

constexpr uint64_t kStackAlignment = 16;
constexpr uint64_t kLargeStackBytes = 128;     // the maths library's own arrays are smaller
constexpr double kFirstLaunchSeconds = 50e-6;  // what a profile may add to a first launch

void add(const char* cause, const std::string& finding, Table& causes) {
  causes.push_back({{"cause", cause}, {"finding", finding}});
}

void addFromCode(const Row& kernel, const KernelCode& code, const Table& limits, Table& causes) {
  const char* name = kernel["kernel"].c_str();
  if (code.isForDebugging) {  // such code keeps its dead branches and a stack, so it shows no more
    return add("debug",
               "It is built with -G, which turns the GPU's optimiser off. Take that out of FLAGS.",
               causes);
  }
  if (code.doubleOperations > 0) {
    const double ratio = limitOf(limits, "single_to_double_ratio");
    add("double",
        format("Double precision: the kernel %s has %d such operation%s. ", name,
               code.doubleOperations, code.doubleOperations == 1 ? "" : "s") +
            (ratio > 1 ? format("This card does them at 1/%.0f of its rate for floats. ", ratio)
                       : "") +
            "A constant such as 180. or M_PI makes a whole expression double: write 180.f and "
            "(float)M_PI, and sinf for sin.",
        causes);
  }
  const uint64_t local = kernel.count("local_bytes");
  const uint64_t arrays = divideRoundingUp(code.stackBytes, kStackAlignment) * kStackAlignment;
  if (code.isFound && local > arrays) {
    add("spills",
        format("Spilled registers: the kernel %s has %s a thread, and keeps at least %" PRIu64
               " more bytes in local memory, which is as slow as global. Keep fewer values at "
               "once, or loosen any __launch_bounds__ or -maxrregcount.",
               name, kernel["registers"].c_str(), local - arrays),
        causes);
  }
  if (std::min(local, arrays) >= kLargeStackBytes) {
    add("local",
        format("Local memory: each thread of %s has %" PRIu64
               " bytes of arrays there. An array stays in registers only if every index is known "
               "when it is compiled.",
               name, std::min(local, arrays)),
        causes);
  }
}

void addFromGrid(const Row& kernel, double trials, const Table& limits, Table& causes) {
  const uint64_t size = kernel.count("blocksize");
  const double blocks = kernel.number("blocks");
  const uint64_t lanes = divideRoundingUp(size, kWarpSize) * kWarpSize;
  if (size != lanes) {
    add("warps",
        format("Its block size, %" PRIu64 ", is not a multiple of 32. A block takes up whole "
               "warps, so %" PRIu64 " of its %" PRIu64 " lanes are idle.",
               size, lanes - size, lanes),
        causes);
  }
  const double threads = blocks * static_cast<double>(size);
  const double resident = limitOf(limits, "resident_threads");
  if (threads < std::min(trials, resident) / 2) {
    add("few-blocks",
        format("Too few blocks to fill the card: its grid is %.0f x %" PRIu64
               " threads, and the card holds %.0f at once on its %.0f multiprocessors.",
               blocks, size, resident, limitOf(limits, "multiprocessors")),
        causes);
  }
}

// Whether starting the blocks alone takes most of the time.
void addFromDispatch(const Row& kernel, double seconds, const Table& limits, Table& causes) {
  const double perSecond = limitOf(limits, "dispatch_blocks_per_second", kernel.count("blocksize"));
  const double share = perSecond == 0 ? 0 : kernel.number("blocks") / perSecond / seconds;
  if (share < kWellShort) return;
  add("dispatch",
      format("Too many blocks: the card starts %.0f million a second, so its %s take %.0f%% of the "
             "time. Use larger blocks, or give each thread several trials.",
             perSecond / 1e6, kernel["blocks"].c_str(), 100 * std::min(share, 1.0)),
      causes);
}

// A program that times itself may take in loading, copies and the host's work.
void addFromTimer(const Shortfall& slow, const Table& kernels, Table& causes) {
  double seconds = 0;
  for (const Row& kernel : kernels) seconds += kernel.number("gpu_seconds");
  if (slow.row["timer"] != nameOf(Timer::Printed) || seconds >= kWellShort * secondsOf(slow.row))
    return;
  add("timer",
      format("That is the rate that it prints, and its kernels take only %.2g%% of that time. The "
             "rest goes on whatever else its timer takes in, such as copies, or loading a kernel "
             "at its first launch.",
             100 * seconds / secondsOf(slow.row)),
      causes);
}

}  // namespace

KernelCode readKernelCode(const std::string& binary, const std::string& kernel) {
  const char* mark = "\n.target sm_";
  for (size_t at = binary.find(mark); at != std::string::npos; at = binary.find(mark, at + 1)) {
    const auto functions = functionsIn(binary, at);
    for (const auto& function : functions) {
      if (kernelName(function.first) != kernel && kernelSignature(function.first) != kernel)
        continue;
      KernelCode code = codeFrom(function.first, functions);
      code.isForDebugging = contains(binary.substr(at, binary.find('\n', at + 1) - at), "debug");
      return code;
    }
  }
  return {};
}

Shortfall shortfallOf(const Row& program, const Measured& run) {
  const Table rows = rowsWhere(run.results, program);
  if (hasRow(rows, {{"check", nameOf(Check::Failed)}})) return {};
  return program["backend"] == nameOf(Backend::Cuda) ? onGpu(without(rows, isDisturbed), run)
                                                     : onCpu(rows, run);
}

Table causesOnGpu(const Shortfall& slow, const Measured& run, const std::string& binary,
                  const Table& kernels) {
  Table causes;
  const Row kernel = rowWithMost(kernels, "gpu_seconds");
  if (!kernel.empty()) addFromTimer(slow, kernels, causes);
  if (kernel["registers"].empty()) {
    add("none",
        "Its kernels could not be seen, as in a graph or a library, so there is no evidence from "
        "them.",
        causes);
    return causes;
  }
  // Where its timer is the trouble, a kernel about as quick as ours is none.
  if (!causes.empty() && kernel.number("gpu_seconds") < slow.ourSeconds + kFirstLaunchSeconds)
    return causes;

  const KernelCode code = readKernelCode(binary, kernel["kernel"]);
  addFromCode(kernel, code, run.limits, causes);
  addFromGrid(kernel, slow.row.number("numtrials"), run.limits, causes);
  addFromDispatch(kernel, secondsOf(slow.row), run.limits, causes);
  if (!causes.empty()) return causes;
  add("none",
      format(
          "No evidence points to a cause. The blocks of the kernel %s are whole warps%s, and %s. "
          "It may simply do more work for a trial, or wait on atomics or scattered loads, which "
          "only a profiler would show.",
          kernel["kernel"].c_str(), run.limits.empty() ? "" : " and not too few",
          code.isFound ? "it has no double precision and no spills" : "its code could not be read"),
      causes);
  return causes;
}

Table causesOnCpu(const Shortfall& slow, const Measured& run, const std::string& binary) {
  static const Pattern optimised("(^| )-O([1-9s]|fast)?( |$)");
  // Calls into OpenMP's library leave their names in the file: GCC's, or else Clang's.
  const auto calls = [&](const char* gccName, const char* clangName) {
    return contains(binary, gccName) || contains(binary, clangName);
  };
  Table causes;
  if (!slow.gainsNothingFromThreads) {
    if (optimised.isIn(run.facts["program_flags"])) {
      add("none",
          "No evidence points to a cause: it is optimised, and nothing shows its threads to be "
          "idle.",
          causes);
    } else {
      add("unoptimised",
          "It is built without optimisation, as the course builds it, and the plain loop is "
          "optimised. FLAGS=-O3 optimises it too.",
          causes);
    }
  } else if (!calls("GOMP_parallel", "__kmpc_fork_call")) {
    add("serial",
        "It has no parallel region. The loop over the trials needs #pragma omp parallel for, spelt "
        "exactly so.",
        causes);
  } else if (calls("GOMP_critical", "__kmpc_critical")) {
    add("critical",
        "It has a critical section, where threads wait for each other. Count the hits with "
        "reduction(+:hits).",
        causes);
  } else {
    add("none",
        "No evidence points to a cause: it has a parallel region, and no critical section. A busy "
        "machine looks like this, so first sweep again under a new RUN. Then look for rand() in "
        "the loop, which takes a lock; an atomic in place of a reduction; schedule(dynamic); "
        "`parallel` without `for`; or a NUMT that never reaches omp_set_num_threads.",
        causes);
  }
  return causes;
}

}  // namespace mc
