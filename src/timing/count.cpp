#include "count.h"

#include <algorithm>
#include <iostream>

#include "../../params.h"
#include "../scenario/reference.h"
#include "../util/text.h"
#include "cpu/kernels.h"
#include "samples.h"

namespace mc {
namespace {

Range parseRange(const std::string& text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos) fail("--count needs A:B, not '%s'", text.c_str());
  const uint64_t begin = parseWhole("--count", text.substr(0, colon), 0, kMaxTrials - 1);
  return {begin, parseWhole("--count", text.substr(colon + 1), begin + 1, kMaxTrials)};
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

Range startToCheck(Range trials) {
  const uint64_t most = (uint64_t{1} << 24) / divideRoundingUp(inputsPerTrial(), 16);
  return {trials.begin, trials.begin + std::min(trials.size(), most)};
}

std::string answerToCheck(const std::function<void()>& check) {
  try {
    check();
    return "checked";
  } catch (const std::exception& failure) {
    return "wrong " + join(split(failure.what(), "\n"), " ");
  }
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
  const auto check = [&](Range trials) {
    const Range start = startToCheck(trials);
    requireHostCount(count(start), countOneByOne(host, seed, start), start.size());
  };
  if (request != "-") {
    const Range whole = parseRange(request);
    check(whole);
    requirePlausible({countInSlices(whole, count), whole.size()}, expectation());
    printLine("checked");
    return 0;
  }
  for (std::string verb, text; std::cin >> verb >> text;) {
    const Range trials = parseRange(text);
    if (verb == "check") {
      printLine(answerToCheck([&] { check(trials); }));
      continue;
    }
    if (verb != "count") fail("a request is `check A:B` or `count A:B`, not '%s'", verb.c_str());
    const Stopwatch stopwatch;
    const uint64_t hits = count(trials);
    printLine(format("counted %.9f %" PRIu64, stopwatch.seconds(), hits));
  }
  return 0;
}

}  // namespace mc
