// `make outcomes` on the CPU.
#include "../study/failure.h"
#include "command.h"
#include "trials.h"

namespace mc {
namespace outcomes {
namespace {

int run(int argc, char** argv) {
  Request request;
  parseOptions(argc, argv, "Finds the range of outcomes on the CPU.", optionsOf(request));
  const Model model = modelOfScenario();
  const Cpu cpu = cpuWith(request.threads);
  const auto maker = makeTrialMaker(request.method, request.seed, cpu.instructions);
  CpuProcessor processor(cpu, model, *maker);
  reportOutcomes(request, model, processor, nullptr);
  return 0;
}

}  // namespace
}  // namespace outcomes
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("outcomes", [&] { return mc::outcomes::run(argc, argv); });
}
