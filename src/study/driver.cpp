#include "driver.h"

#include <algorithm>

#include "checks.h"
#include "../cpu/kernels.h"
#include "text.h"

namespace mc {
namespace {

void printResult(const Options& options, const Result& result) {
  if (options.csv) {
    printLine(csvRow(result));
    return;
  }
  const std::string label = options.kernels.size() > 1 ? format("%-8s", nameOf(result.kernel)) : "";
  std::fprintf(stderr, "%s%s\n", label.c_str(), courseLine(result).c_str());
}

}  // namespace

int reportKernels(const Options& options, const std::function<Result(Kernel)>& measure,
                  const std::function<uint64_t()>& countOnHost) {
  if (options.csv) printLine(csvHeader());
  const uint64_t notCounted = ~uint64_t{0};
  uint64_t hostHits = notCounted;
  int status = 0;
  for (const Kernel kernel : options.kernels) {
    status |= statusOf(nameOf(kernel), [&]() -> int {
      Result result = measure(kernel);
      result.kernel = kernel;
      result.seed = options.seed;
      result.trials = options.trials;

      if (hostHits == notCounted) hostHits = countOnHost();
      requireHostCount(result.hits, hostHits, result.trials);
      requirePlausible(result.hits, result.trials);

      printResult(options, result);
      return 0;
    });
  }
  return status;
}

int reportCount(const Options& options, const std::function<uint64_t(Range)>& count) {
  const Range whole = options.count;

  // The host cannot repeat all that a GPU counts, so it repeats the start.
  const Range start = {whole.begin, whole.begin + std::min<uint64_t>(whole.size(), 1 << 24)};
  requireHostCount(count(start), countOneByOne(cpuWith(options.threads), options.seed, start),
                   start.size());

  // Slices grow until they take about a quarter of a second: long enough to fill the processor,
  // short enough for a progress line and for a GPU that also drives a screen.
  uint64_t hits = 0;
  uint64_t sliceSize = 1 << 24;
  for (uint64_t begin = whole.begin; begin < whole.end;) {
    const Range slice = {begin, begin + std::min(sliceSize, whole.end - begin)};
    uint64_t sliceHits = 0;
    if (wallSeconds([&] { sliceHits = count(slice); }) < 0.2) sliceSize *= 2;
    printLine(format("counted %" PRIu64 " %" PRIu64, slice.size(), sliceHits));
    hits += sliceHits;
    begin = slice.end;
  }
  requirePlausible(hits, whole.size());
  printLine("checked");
  return 0;
}

void SteadyCount::record(uint64_t hits) {
  if (recorded_ && hits != hits_) {
    fail("counted %" PRIu64 " hits once and %" PRIu64 " another time", hits_, hits);
  }
  recorded_ = true;
  hits_ = hits;
}

}  // namespace mc
