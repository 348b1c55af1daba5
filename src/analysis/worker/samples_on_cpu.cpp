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
  const Request request(argc, argv, "Prints the first trials as CSV.");
  printLine(join(scenarioLayout().columns, ",") + ",value,hit");
  forEachTrialOf(Sequence(request.seed, 0, Side::A), {0, request.trials},
                 [](const Uniforms& uniforms) { std::fputs(rowOf(uniforms).c_str(), stdout); });
  print("");  // which fails if any of it could not be written
  return 0;
}

}  // namespace mc
