// `make outcomes` on a GPU, and the tally pass's row for `make bench`.
#include <algorithm>

#include "../gpu/watched_timing.cuh"
#include "../study/checks.h"
#include "../study/row.h"
#include "../study/text.h"
#include "command.h"
#include "findings.h"
#include "gpu.cuh"
#include "trials.h"

namespace mc {
namespace outcomes {
namespace {

// Times one launch over all the trials, which must count what the command's checked batches count.
template <typename Source>
void benchTally(const Request& request, const Model& model, GpuProcessor<Source>& gpu,
                Processor& host) {
  const uint64_t trialsForAxis = std::min<uint64_t>(request.trials, 1 << 24);
  Runner runner(gpu, &host, [](double /*evaluations*/) {});
  const TallyPass pass =
      tallyPassFor(findPercentiles(runner, {Method::Plain, trialsForAxis}), model);
  const Batch batch = batchOf(0, {0, request.trials});
  const Totals checked = runner.run(pass, 0, batch.trials);

  GpuTimer timer;
  Result result =
      timeWatched(timer, [&] { gpu.prepare(pass, batch); }, [&] { gpu.launch(pass, batch); });
  result.scenario = scenarioName();
  result.kernel = "outcomes";
  result.blockSize = kThreadsPerBlock;
  result.trials = request.trials;
  result.seed = request.seed;
  result.hits = countOfAll(checked).hits;
  if (gpu.download(pass, batch).counters != checked.counters) fail("the timed tally is wrong");
  requirePlausible(result.hits, result.trials, expectation());
  print(csvOf({rowOf(result)}));
}

template <typename Source>
int runWith(const Request& request, bool bench) {
  const Model model = modelOfScenario();
  const Cpu cpu = cpuWith(request.threads);
  const auto maker = makeTrialMaker(request.method, request.seed, cpu.instructions);
  CpuProcessor host(cpu, model, *maker);
  GpuProcessor<Source> gpu(request.seed);
  if (bench) {
    benchTally(request, model, gpu, host);
  } else {
    reportOutcomes(request, model, gpu, &host);
  }
  return 0;
}

int run(int argc, char** argv) {
  Request request;
  int device = 0;
  bool bench = false;
  std::vector<Option> options = optionsOf(request);
  options.push_back(deviceOption(device));
  options.push_back(switchOption("bench", "only time the tally pass, and print its row", bench));
  parseOptions(argc, argv, "Finds the range of outcomes on a GPU.", options);

  useDevice(device);
  switch (request.method) {
    case Method::Plain:
      return runWith<PlainSource>(request, bench);
    case Method::Sobol:
      return runWith<SobolSource>(request, bench);
  }
  fail("unknown method");
}

}  // namespace
}  // namespace outcomes
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("outcomes", [&] { return mc::outcomes::run(argc, argv); });
}
