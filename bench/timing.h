// What every program of the bench does alike: read its options, check a count, and print a row.
#pragma once

#include "../src/sampling/options.h"
#include "../src/scenario/reference.h"
#include "../src/timing/row.h"

namespace mc {

struct Request {
  Request(int argc, char** argv, const char* purpose) {
    parseOptions(
        argc, argv, purpose,
        {seedOption(seed), trialsOption(trials), threadsOption(threads), deviceOption(device)});
  }

  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  int device = 0;
};

// In results.csv's form.
inline Row checkedRow(const char* name, Result result, const HitCount& count) {
  requirePlausible(count, expectation());
  result.kernel = name;
  result.trials = count.trials();
  result.hits = count.hits();
  return rowOf(result);
}

}  // namespace mc
