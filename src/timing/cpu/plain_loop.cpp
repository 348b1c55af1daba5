// Project #1's loop as a student writes it: float tables, one trial at a time, and one pragma.
#include <cmath>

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
struct ScalarLoop {
  const float* tables;
  uint64_t trials;

  PORTABLE uint64_t operator()(Range share) const {
    uint64_t hits = 0;
    for (uint64_t trial = share.begin; trial < share.end; ++trial) {
      hits += isHit(lookUpValues(tables, trials, trial));
      asm volatile("" : "+r"(hits));  // keeps the compiler from making vector code of it
    }
    return hits;
  }
};

// Other ranges, or an edited header, may have left the handout behind. Rounding alone changes a few
// trials in a million.
bool followsTheHandout(Cpu cpu, const float* tables, uint64_t trials, uint64_t hostHits) {
  if (scenarioName() != std::string("snowball") || kInputCount != 6) return false;
  const uint64_t hits = countAsTheHandoutDoes(cpu.threads, tables, trials);
  return (hits > hostHits ? hits - hostHits : hostHits - hits) <= 2 + trials / 100000;
}

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  bool csv = false;
  parseOptions(argc, argv, "Times the loop that a student writes for Project #1.",
               {switchOption("csv", "print a header and a row on stdout", csv), seedOption(seed),
                trialsOption(trials), threadsOption(threads)});
  requireWholeGroups(trials);
  requireRoom("host", trials, sizeof(Values), hostBytesFree());

  const Cpu cpu = cpuWith(threads);
  const Cpu fillers = fillersFor(cpu, trials);
  const HostArray<float> tables = makeInputTables(fillers, seed, trials);
  const uint64_t hostHits = fusedOnCpu(fillers, seed, {0, trials});
  const bool asHandout = followsTheHandout(fillers, tables.data(), trials, hostHits);
  Result result = timeOnCpu(cpu, trials, [&] {
    return asHandout ? countAsTheHandoutDoes(cpu.threads, tables.data(), trials)
                     : parallelSum(cpu, {0, trials}, ScalarLoop{tables.data(), trials});
  });
  if (!asHandout) requireHostCount(result.hits, hostHits, trials);
  requirePlausible({result.hits, trials}, expectation());

  result.scenario = scenarioName();
  result.kernel = "plain-loop";
  result.seed = seed;
  result.bytesPerTrial = sizeof(Values);
  result.check = asHandout ? Check::Probability : Check::HostCount;
  print(csv ? csvOf({rowOf(result)}) : courseLine(result) + '\n');
  return 0;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("plain-loop", [&] { return mc::run(argc, argv); });
}
