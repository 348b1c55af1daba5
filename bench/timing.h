// What every program of the bench does alike: check a count, and print a row.
#pragma once

#include "../src/sampling/options.h"
#include "../src/scenario/reference.h"
#include "../src/timing/row.h"

namespace mc {

// In results.csv's form.
inline Row checkedRow(const char* name, Result result, const HitCount& count) {
  requirePlausible(count, expectation());
  result.kernel = name;
  result.trials = count.trials();
  result.hits = count.hits();
  return rowOf(result);
}

}  // namespace mc
