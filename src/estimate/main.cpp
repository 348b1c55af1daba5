// The arithmetic of `make estimate`. It runs no trial itself, so one build serves every scenario.
#include <sys/prctl.h>

#include <csignal>

#include "../../params.h"
#include "../study/text.h"
#include "counting.h"
#include "totals.h"

namespace mc {
namespace {

Option wholeOption(const char* name, const std::string& meaning, uint64_t& number) {
  return {name, "N", meaning, [name, &number](const std::string& text) {
            number = parseWhole(std::string("--") + name, text, 0, kMaxTrials);
          }};
}

void requireSoundGoal(const Plan& plan) {
  const uint64_t counted = plan.openShard().tally().reached;
  if (plan.goal().cap == 0 || counted <= plan.cap) return;
  fail("with TOLERANCE, TRIALS is a cap, and this run already has %" PRIu64 " trials", counted);
}

int run(int argc, char** argv) {
  Plan plan;
  std::vector<std::string> workers;
  uint64_t shard = 0;
  uint64_t toRound = 0;
  bool listMissing = false;
  std::string totalFolder;
  parseOptions(
      argc, argv, "Checks an estimate's plan, then does what the last five options ask.",
      {textOption("run", "FOLDER", "the run", plan.runFolder),
       {"method", "NAME", "plain or sobol",
        [&](const std::string& name) { plan.method = methodNamed(name); }},
       wholeOption("trials", "the fixed number of trials", plan.trials),
       wholeOption("shards", "how many shards those are cut into", plan.shards),
       textOption("tolerance", "X", "then go on to this half-width: 1e-7 or 1%", plan.tolerance),
       wholeOption("cap", "but to no more trials than this", plan.cap),
       wholeOption("round", "print how many of N trials the method would use", toRound),
       switchOption("missing", "print the numbers of the unfinished shards", listMissing),
       {"worker", "NAME:COMMAND", "count with this program; give one for each processor",
        [&](const std::string& worker) { workers.push_back(worker); }},
       wholeOption("shard", "count only this shard", shard),
       textOption("add-up", "FOLDER", "print the result, and write its files there", totalFolder)});
  if (plan.shards > plan.trials || (plan.trials > 0 && plan.shards == 0) || shard > plan.shards) {
    fail("%" PRIu64 " trials cannot be cut into those shards", plan.trials);
  }
  if (plan.hasGoal()) requireSoundGoal(plan);

  if (toRound > 0) printLine(std::to_string(rulesOf(plan.method).usableTrials(toRound)));
  if (listMissing) printLine(wordsOf(plan.missingShards()));
  if (!workers.empty()) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // hours of counting must not outlive the command
    countWhatIsMissing(plan, workers, shard);
  }
  return totalFolder.empty() || addUp(plan, totalFolder) ? 0 : 1;
}

}  // namespace
}  // namespace mc

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run(argc, argv); });
}
