// Prints outcomes-samples.csv: the first trials that `make outcomes` tallies, one to a row.
#include "main.h"

#include "../../scenario/description.h"
#include "../input_layout.h"

namespace mc {
namespace {

// Nine digits give a float back exactly.
std::string fieldOf(float number) { return number != number ? "" : format("%.9g", number); }

std::string rowOf(const Uniforms& uniforms) {
  const Values values = valuesOf(uniforms);
  const Outcome outcome = outcomeOf(values);
  std::string row;
  for (const float value : values.at) row += fieldOf(value) + ',';
  return row + fieldOf(outcome.value()) + (outcome.hit() ? ",1\n" : ",0\n");
}

}  // namespace

int run(int argc, char** argv) {
  uint64_t seed = 0;
  uint64_t trials = 0;
  parseOptions(argc, argv, "Prints the first trials as CSV.",
               {seedOption(seed), trialsOption(trials)});
  printLine(join(scenarioLayout().columns, ",") + ",value,hit");
  const Sequence sequence(seed, 0, Side::A);
  for (uint64_t trial = 0; trial < trials;) {
    Sequence::Cursor cursor(sequence, trial / kTrialsPerSubsequence);
    std::string rows;
    for (uint32_t step = 0; step < kTrialsPerSubsequence && trial < trials; ++step, ++trial) {
      rows += rowOf(cursor.next(step));
    }
    print(rows);
  }
  return 0;
}

}  // namespace mc
