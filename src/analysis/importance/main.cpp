// The search of METHOD=importance. It runs on the CPU, so that every processor gets one mixture.
#include <algorithm>

#include "../../sampling/options.h"
#include "../input_layout.h"
#include "search.h"

namespace mc {
namespace importance {
namespace {

// A row for each random input of each region.
Table regionsTable(const Search& found, const Context& context) {
  const InputLayout layout = scenarioLayout();
  Table table;
  for (size_t number = 1; number <= found.regions.size(); ++number) {
    const Region& region = found.regions[number - 1];
    const Estimate share =
        wilsonInterval(region.share, std::llround(std::max(found.hitsBehindShares, 1.0)));
    const Point values = context.inputsAt(Points(region.point).block(0))[0];
    const Point scores = scoresAt(region.point);
    for (const Dimension& input : layout.dimensions) {
      table.push_back(
          {{"region", std::to_string(number)},
           {"share", format("%.4g", share.value)},
           {"low", format("%.4g", share.low)},
           {"high", format("%.4g", share.high)},
           {"distance", format("%.4f", lengthOf(region.point))},
           {"input", input.name},
           {"unit", input.unit},
           {"value", format("%.7g", values[input.position] + 0.0)},
           {"score", format("%.2f", std::round(scores[input.position] * 100) / 100 + 0.0)}});
    }
  }
  return table;
}

int runCommand(int argc, char** argv) {
  std::string folder;
  uint64_t seed = 0;
  int threads = 0;
  parseOptions(
      argc, argv, "Finds the mixture for a run's importance sampling, unless it has one.",
      {textOption("run", "FOLDER", "the run", folder), seedOption(seed), threadsOption(threads)});
  const RunFolder run(folder);
  if (hasFindings(run)) return 0;
  const std::vector<ScenarioInput>& inputs = scenarioInputs();
  if (!anyOf(inputs, std::mem_fn(&ScenarioInput::isRandom))) {
    fail("no input is random, so METHOD=importance has nothing to search; use METHOD=plain");
  }
  printLine("Searching for hits, twice over");
  Context context(scenarioModel(), cpuWith(threads), seed);
  const Search found = search(inputs, context);
  run.write(kRegionsFile, csvOf(regionsTable(found, context)));
  writeFindings(found.findings, run);
  return 0;
}

}  // namespace
}  // namespace importance

int run(int argc, char** argv) { return importance::runCommand(argc, argv); }

}  // namespace mc
