#include "command.h"

#include <algorithm>

#include "../study/checks.h"
#include "../study/files.h"
#include "../study/progress.h"
#include "../study/remarks.h"
#include "../study/resolution.h"
#include "../study/text.h"
#include "summary.h"
#include "tables.h"

namespace mc {
namespace outcomes {
namespace {

Findings findShowingProgress(Sampling sampling, const Model& model, Processor& processor,
                             Processor* host) {
  const double work = workOfOutcomes(sampling, model);
  double done = 0;
  Progress progress;
  Runner runner(processor, host, [&](double evaluations) {
    done += evaluations;
    progress.show(done, std::max(work - done, work / 100));  // a search may take a pass more
  });
  return findOutcomes(runner, sampling, model);
}

// Sobol points scatter less than plain trials, so what plain trials would fail, they fail too.
std::vector<std::string> checkAgainstScenario(const Findings& findings, const Model& model) {
  const uint64_t trials = findings.sampling.trials;
  const uint64_t hits = findings.tally.checkpoints.back().hits;
  const Figure probability = findings.probability();
  std::vector<std::string> remarks;
  if (model.hasHit) {
    requirePlausible(hits, trials, expectation());
    remarks =
        findings.sampling.method == Method::Plain
            ? remarksOnCount(expectation(), accuracy(), hits, trials)
            : remarksOn(expectation(), accuracy(), probability.value, probability.halfWidth());
  }
  const std::string onSteps = remarkOnSteps(scenarioInputs(), trials);
  if (!onSteps.empty()) remarks.push_back(onSteps + " The mean and deviation may move too.");
  return remarks;
}

}  // namespace

std::vector<Option> optionsOf(Request& request) {
  return {seedOption(request.seed),
          trialsOption(request.trials),
          threadsOption(request.threads),
          {"method", "NAME", "plain (the default) or sobol",
           [&request](const std::string& name) { request.method = methodNamed(name); }},
          textOption("output", "FOLDER", "write the files there", request.folder)};
}

void reportOutcomes(const Request& request, const Model& model, Processor& processor,
                    Processor* host) {
  const Sampling sampling = request.sampling();
  if (sampling.trials != request.trials) {
    printLine(format("Sobol points come in %d replicates of a power of two: using %" PRIu64
                     " trials",
                     kReplicates, sampling.trials));
  }
  Findings findings = findShowingProgress(sampling, model, processor, host);
  const std::vector<std::string> remarks = checkAgainstScenario(findings, model);
  findings.notes.insert(findings.notes.end(), remarks.begin(), remarks.end());

  if (!request.folder.empty()) {
    for (const File& file : filesOf(findings, model, expectation())) {
      replaceFile(request.folder + "/" + file.name, file.text);
    }
  }
  print(summaryOf(findings, model));
}

}  // namespace outcomes
}  // namespace mc
