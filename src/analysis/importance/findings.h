// What the search hands to the count, through the run's folder.
#pragma once

#include "../../util/run_folder.h"
#include "../../util/text.h"
#include "../task.h"
#include "mixture.h"

namespace mc {
namespace importance {

constexpr char kRegionsFile[] = "estimate-regions.csv";

struct Findings {
  Mixture mixture;
  uint64_t trials;
  double seconds;

  // The most that one search found and the other's mixture would miss, as a share of its hits.
  double disagreement;

  // Hits that the mixture was not fitted to, by the class of their weight under it.
  std::vector<uint64_t> heldOut;

  // The share of the probability that the inputs' last bits decide, and the input most to blame.
  double unresolved;
  std::string coarsestInput;
};

bool hasFindings(const RunFolder& run);
void writeFindings(const Findings& findings, const RunFolder& run);
Findings readFindings(const RunFolder& run);  // fails if they are missing or damaged

// Counts hits by weight. Its reducer is the mixture's table.
Task weighingTask(const Mixture& mixture, Range trials);
std::vector<float> tableFloatsOf(const Task& task);

// ---- Whether an estimate can be trusted, and what it says besides a probability -----------------

// Why the interval may be wrong, in whole sentences. Usually nothing.
Strings doubtsAbout(const Totals& total, const Findings& findings);

struct Assessment {
  Strings doubts;
  std::string summary;  // lines to print
  std::string facts;    // lines for estimate-importance.txt
  double seconds;       // of searching
};

Assessment assess(const RunFolder& run, const Totals& total, Estimate probability);

}  // namespace importance
}  // namespace mc
