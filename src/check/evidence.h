// Which problem a program is meant to solve. Its answer is never evidence: a snowball with no
// radians gives the castle's probability.
#pragma once

#include "arrays.h"
#include "source.h"

namespace mc {

// How surely the source has the input's range, from 0 to 1: as its ends, or as its middle and
// reach.
double rangeInSource(const Input& input, const SourceText& source);

struct LikelyProblems {
  // The likeliest first, then any whose ranges fit as well. Empty if none is likely enough.
  std::vector<Problem> problems;
  bool isTied;  // nothing tells the first from another scenario
};

// Where the user named the scenario, it needs no evidence, and only its table is in question.
LikelyProblems likelyProblems(const std::vector<Problem>& problems, const SourceText& source,
                              const Arrays& arrays, bool isNamed);

}  // namespace mc
