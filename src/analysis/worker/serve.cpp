#include "serve.h"

#include <algorithm>
#include <iostream>

#include "../../scenario/reference.h"
#include "../../util/stopwatch.h"
#include "../../util/text.h"

namespace mc {
namespace {

template <typename Number>
void writeBytes(const std::vector<Number>& numbers) {
  if (!numbers.empty()) std::fwrite(numbers.data(), sizeof(Number), numbers.size(), stdout);
}

// The last counter with a trial in doubt, which by weight is the heaviest; or else 0.
size_t lastInDoubt(const Task& task, const std::vector<uint64_t>& counters) {
  const size_t ofTally = counterOfSlot(kSlotAccidents, false);
  if (task.has<TallyReducer>()) return counters[ofTally] > 0 ? ofTally : 0;
  for (size_t end = counters.size();
       !task.has<RankReducer>() && end > counters.size() / kKinds * kDoubtful; --end) {
    if (counters[end - 1] > 0) return end - 1;
  }
  return 0;
}

// By bisection, since no kernel notes which trials it counts.
Task firstTrialIn(size_t counter, Task task, Processor& processor) {
  while (task.batch.trials.size() > 1) {
    const Range whole = task.batch.trials;
    task.batch.trials.end -= whole.size() / 2;
    if (processor.run(task).counters[counter] == 0)
      task.batch.trials = {task.batch.trials.end, whole.end};
  }
  return task;
}

}  // namespace

int serve(Processor& processor, const std::function<void(const Task&)>& check,
          const std::function<std::string(const Task&)>& describe) {
  size_t shown = 0;
  for (std::string verb, text; std::cin >> verb && std::getline(std::cin, text);) {
    const Task task = parseTask(text);
    if (verb == "check") {
      try {
        check(task);
        printLine("checked");
      } catch (const std::exception& failure) {
        printLine("wrong " + join(split(failure.what(), "\n"), " "));
      }
      continue;
    }
    const Stopwatch stopwatch;
    const PartialSums result = processor.run(task);
    std::string line = format("done %.9f %" PRIu64, stopwatch.seconds(), processor.piecesAtOnce());
    const size_t inDoubt = lastInDoubt(task, result.counters);
    if (inDoubt > shown) {
      shown = inDoubt;
      line += ' ' + describe(firstTrialIn(shown, task, processor));
    }
    printLine(line);
    writeBytes(result.counters);
    writeBytes(result.pieceSums);
    std::fflush(stdout);
  }
  return 0;
}

void requireSameStart(Processor& counter, Processor& host, const Task& task) {
  const Task start = task.partOf(startToCheck(task.batch.trials));
  const std::vector<uint64_t> hits = counter.run(start).counters;
  const std::vector<uint64_t> hostHits = host.run(start).counters;
  for (size_t replicate = 0; replicate < hostHits.size(); ++replicate) {
    requireHostCount(hits.at(replicate), hostHits[replicate],
                     kKinds * start.batch.trials.size() / hostHits.size());
  }
}

void requireSameEnd(Processor& gpu, Processor& host, const Task& task) {
  const Range pieces = task.batch.pieces();
  const Task end = task.partOf({pieces.end - std::min<uint64_t>(pieces.size(), 2), pieces.end});
  const PartialSums found = gpu.run(end);
  const PartialSums wanted = host.run(end);
  const auto same = [](double a, double b) { return a == b || (a != a && b != b); };
  if (found.counters == wanted.counters && found.pieceSums.size() == wanted.pieceSums.size() &&
      std::equal(wanted.pieceSums.begin(), wanted.pieceSums.end(), found.pieceSums.begin(), same)) {
    return;
  }
  fail("the GPU and the host differ on trials %" PRIu64 " to %" PRIu64
       ". The usual cause is a scenario that calls the platform's own maths (sinf, std::exp) "
       "instead of the sin, exp and log provided. BACKENDS=openmp runs it as it is",
       end.batch.trials.begin, end.batch.trials.end - 1);
}

}  // namespace mc
