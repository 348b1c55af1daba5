#include "count.h"

#include <algorithm>

#include "../../params.h"
#include "../cpu/kernels.h"
#include "checks.h"
#include "samples.h"
#include "text.h"

namespace mc {

Option countOption(Range& trials) {
  return {"count", "A:B", "time nothing; count the hits in trials A to B - 1 with fused",
          [&trials](const std::string& text) {
            const size_t colon = text.find(':');
            if (colon == std::string::npos) fail("--count needs A:B, not '%s'", text.c_str());
            trials.begin = parseWhole("--count", text.substr(0, colon), 0, kMaxTrials - 1);
            trials.end =
                parseWhole("--count", text.substr(colon + 1), trials.begin + 1, kMaxTrials);
          }};
}

int reportCount(uint64_t seed, Range whole, Cpu host, const std::function<uint64_t(Range)>& count) {
  // The host cannot repeat all that a GPU counts, so it repeats the start.
  const Range start = {whole.begin, whole.begin + std::min<uint64_t>(whole.size(), 1 << 24)};
  requireHostCount(count(start), countOneByOne(host, seed, start), start.size());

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
  requirePlausible(hits, whole.size(), expectation());
  printLine("checked");
  return 0;
}

}  // namespace mc
