#include "count.h"

#include <algorithm>
#include <iostream>

#include "../../params.h"
#include "../cpu/kernels.h"
#include "checks.h"
#include "samples.h"
#include "text.h"

namespace mc {
namespace {

Range parseRange(const std::string& text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) fail("--count needs A:B, not '%s'", text.c_str());
  const uint64_t begin = parseWhole("--count", text.substr(0, colon), 0, kMaxTrials - 1);
  return {begin, parseWhole("--count", text.substr(colon + 1), begin + 1, kMaxTrials)};
}

std::string answerToCheck(const std::function<void(Range)>& check, Range trials) {
  try {
    check(trials);
    return "checked";
  } catch (const std::exception& failure) {
    std::string cause = failure.what();
    std::replace(cause.begin(), cause.end(), '\n', ' ');
    return "wrong " + cause;
  }
}

std::string answerToCount(const Counter& count, Range trials) {
  Hits hits;
  const double seconds = wallSeconds([&] { hits = count(trials); });
  return format("counted %.9f ", seconds) + wordsOf(hits);
}

// Slices grow until they take about a quarter of a second: long enough to fill the processor, short
// enough for a GPU that also drives a screen.
uint64_t countInSlices(Range whole, const std::function<uint64_t(Range)>& count) {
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
  return hits;
}

}  // namespace

void requireSameStart(Range trials, const Counter& count, const Counter& countOnHost) {
  const uint64_t most = (uint64_t{1} << 24) / divideRoundingUp(inputsPerTrial(), 16);
  const Range start = {trials.begin, trials.begin + std::min(trials.size(), most)};
  const Hits hits = count(start);
  const Hits hostHits = countOnHost(start);
  for (size_t replicate = 0; replicate < hostHits.size(); ++replicate) {
    requireHostCount(hits.at(replicate), hostHits[replicate], start.size() / hostHits.size());
  }
}

int serveCounts(const Counter& count, const std::function<void(Range)>& check) {
  for (std::string verb, trials; std::cin >> verb >> trials;) {
    if (verb == "check") {
      printLine(answerToCheck(check, parseRange(trials)));
    } else if (verb == "count") {
      printLine(answerToCount(count, parseRange(trials)));
    } else {
      fail("a request is `check A:B` or `count A:B`, not '%s'", verb.c_str());
    }
  }
  return 0;
}

Option countOption(std::string& request) {
  return {"count", "A:B",
          "time nothing; count the hits in trials A to B - 1 with fused (-: ask on stdin)",
          [&request](const std::string& text) {
            if (text != "-") parseRange(text);
            request = text;
          }};
}

int reportCount(uint64_t seed, const std::string& request, Cpu host,
                const std::function<uint64_t(Range)>& count) {
  const Counter counter = [&](Range some) { return Hits{count(some)}; };
  const Counter oneByOne = [&](Range some) { return Hits{countOneByOne(host, seed, some)}; };
  const auto check = [&](Range some) { requireSameStart(some, counter, oneByOne); };
  if (request == "-") return serveCounts(counter, check);

  const Range whole = parseRange(request);
  check(whole);
  requirePlausible(countInSlices(whole, count), whole.size(), expectation());
  printLine("checked");
  return 0;
}

}  // namespace mc
