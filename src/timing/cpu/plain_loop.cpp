// Project #1's loop as a student writes it: float tables, one trial at a time, and one pragma.

#include "../../sampling/options.h"
#include "../../scenario/reference.h"
#include "../../scenario/trial.h"
#include "../../util/text.h"
#include "../row.h"
#include "kernels.h"
#include "timer.h"

namespace mc {
namespace {

// The snowball by the handout's formula, with the platform's sine and cosine.
uint64_t countAsTheHandoutDoes(int threads, const float* tables, uint64_t trials) {
  enum Table { Tx, Txv, Ty, Sv, Theta, Halflen };
  uint64_t hits = 0;
#pragma omp parallel for num_threads(threads) reduction(+ : hits)
  for (uint64_t trial = 0; trial < trials; ++trial) {
    const auto in = [&](Table table) { return tables[table * trials + trial]; };
    const float radians = in(Theta) * 0.0174532925F;
    const float t = in(Ty) / (in(Sv)*sinf(radians));
    hits += fabsf(in(Sv)*cosf(radians) * t - (in(Tx) + in(Txv)*t)) < in(Halflen);
  }
  return hits;
}

// Any other scenario has only its own formula.
HOST_INLINE uint64_t countByFormula(const float* tables, uint64_t trials, Range share) {
  uint64_t hits = 0;
  for (uint64_t trial = share.begin; trial < share.end; ++trial) {
    hits += isHit(lookUpValues(tables, trials, trial));
    asm volatile("" : "+r"(hits));  // keeps the compiler from making vector code of it
  }
  return hits;
}

// Rounding alone changes a few trials in a million.
bool differsByRounding(uint64_t hits, uint64_t hostHits, uint64_t trials) {
  return (hits > hostHits ? hits - hostHits : hostHits - hits) <= 2 + trials / 100000;
}

// Other ranges, or an edited header, may have left the handout behind.
bool followsTheHandout(Cpu cpu, const float* tables, uint64_t trials, uint64_t hostHits) {
  return scenarioName() == std::string("snowball") && kInputCount == 6 &&
         differsByRounding(countAsTheHandoutDoes(cpu.threads, tables, trials), hostHits, trials);
}

Result measure(CpuCell cell, uint64_t seed) {
  static TableStore<float> store(makeInputTables);
  const uint64_t trials = cell.trials;
  requireRoom("host", trials, sizeof(Values), hostBytesFree());
  const auto kept = store.tablesFor(cell, seed);
  const float* tables = kept->data();
  const uint64_t hostHits = fusedOnCpu(cell.cpu, seed, {0, trials});
  static const bool asHandout = followsTheHandout(fillersFor(cell), tables, trials, hostHits);
  const auto byFormula = [=](Range share)
                             MC_INLINED { return countByFormula(tables, trials, share); };
  Result result = timeOnCpu(cell.cpu, trials, [&] {
    return asHandout ? countAsTheHandoutDoes(cell.cpu.threads, tables, trials)
                     : parallelSum(cell.cpu, {0, trials}, byFormula);
  });
  if (!asHandout || !differsByRounding(result.hits, hostHits, trials))
    requireHostCount(result.hits, hostHits, trials);
  requirePlausible({result.hits, trials}, expectation());

  result.scenario = scenarioName();
  result.kernel = "plain-loop";
  result.seed = seed;
  result.bytesPerTrial = sizeof(Values);
  result.check = asHandout ? Check::Probability : Check::HostCount;
  return result;
}

}  // namespace

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  std::string further;
  bool csv = false;
  parseOptions(
      argc, argv, "Times the loop that a student writes for Project #1.",
      {switchOption("csv", "print a header and a row for each cell", csv), seedOption(seed),
       trialsOption(trials), threadsOption(threads), thenOption(further)});
  Table rows;
  for (const CpuCell& cell : cellsFrom({cpuWith(threads), trials}, further)) {
    const Result result = measure(cell, seed);
    rows.push_back(rowOf(result));
    if (!csv) printLine(courseLine(result));
  }
  if (csv) print(csvOf(rows));
  return 0;
}

}  // namespace mc
