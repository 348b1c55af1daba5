// `--count`: a timing program's hits in any stretch of trials, untimed.
#pragma once

#include "../util/options.h"
#include "../util/parallel.h"

namespace mc {

// As many of the first trials as the host has time to count again.
Range startToCheck(Range trials);

// "checked", or if that fails, "wrong CAUSE".
std::string answerToCheck(const std::function<void()>& check);

// With A:B it counts those in slices, printing "counted TRIALS HITS" after each and "checked" once
// the whole has passed. With "-" it answers each `check A:B` or `count A:B` on stdin, the second
// with "counted SECONDS HITS".
Option countOption(std::string& request);
int reportCount(uint64_t seed, const std::string& request, Cpu host,
                const std::function<uint64_t(Range)>& count);

}  // namespace mc
