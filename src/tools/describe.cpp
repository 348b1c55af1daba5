// Prints what the build fixed: the scenario, the ranges in force and the probability to expect.
#include "../cpu/parallel.h"
#include "../study/checks.h"
#include "../study/text.h"
#include "../study/traffic.h"
#include "../trial/trial.h"

namespace mc {
namespace {

// In the notation of RANGES.
std::string describeInput(int position) {
  const Distribution distribution = inForce(position);
  std::string start = format("%s=%.10g", kInputs.at[position].name, distribution.first);
  if (distribution.shape == Shape::Fixed) return start;
  return start +
         format(distribution.shape == Shape::Normal ? "~%.10g" : ":%.10g", distribution.second);
}

int describe() {
  std::string ranges;
  for (int position = 0; position < kInputCount; ++position) {
    ranges += " " + describeInput(position);
  }
  printLine(format("scenario: %s", SCENARIO_NAME));
  printLine(format("title: %s", scenario::kTitle));
  printLine(format("outcome: %s", scenario::kOutcome));
  printLine(format("table: %s%s", kProject1 ? "PROJECT1" : "default",
                   kOverrideCount > 0 ? " with RANGES" : ""));
  printLine("ranges:" + ranges);
  printLine(format("classic_bytes_per_trial: %" PRIu64,
                   Traffic{Reads::Floats, Writes::Flags}.bytesPerTrial()));
  printLine(format("tuned_bytes_per_trial: %" PRIu64,
                   Traffic{Reads::Words, Writes::Total}.bytesPerTrial()));

  const Expectation& expected = expectation();
  if (expected.basis == Basis::None) {
    printLine("reference_kind: none");
  } else {
    printLine(format("reference_kind: %s", expected.basis == Basis::Exact ? "exact" : "stated"));
    printLine(format("reference: %.9g", expected.probability));
    printLine(format("reference_tolerance: %.3g", expected.tolerance));
  }
  printLine(format("default_seed: %" PRIu64, kDefaultSeed));
  printLine(format("instructions: %s", nameOf(widestInstructionSet())));
  return 0;
}

}  // namespace
}  // namespace mc

int main(int /*argc*/, char** argv) { return mc::statusOf(argv[0], mc::describe); }
