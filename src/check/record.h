// What the checker and the code that is linked into a program tell each other. It is all in
// variables and files, since the program's output is its own.
#pragma once

#include "../util/process.h"

namespace mc {
namespace record {

constexpr char kFolderVariable[] = "MONTECARLO_RECORD";  // where the files below go
constexpr char kModeVariable[] = "MONTECARLO_PROBE";

enum class Mode : char {
  Plain = 'p',     // fresh device memory is zero, as it often is
  Watched = 'w',   // it holds kMarker, each access is looked at, and the arrays are saved
  Planted = 't',   // array N is given the bytes of the file "planted-N"
  Hastened = 'h',  // the known clock gives each step less time
};

constexpr char kMarker = 0x5A;

// The program's timers read a clock of ours, so the rate that it should print is known. A launch or
// a parallel region takes kWorkSeconds by it, and a look at the clock a little.
constexpr double kWorkSeconds = 0.01048576;
constexpr double kLookSeconds = kWorkSeconds / 200;
constexpr double kHaste = 4;  // work then takes 1 / kHaste as long, and a look 1 / kHaste^2

// A line for each time that it happened.
constexpr char kMistakes[] = "mistakes";  // the address of the code, then a clause. It ends there.
constexpr char kFailures[] = "failures";  // a clause on what may be the machine's fault
constexpr char kWork[] = "work";    // a launch, or a parallel region: a block's or a team's size
constexpr char kBusy[] = "busy";    // a thread of a parallel region has done more than a few steps
constexpr char kLooks[] = "looks";  // at the clock
constexpr char kHostCalls[] = "host-calls";  // the address of a function that a kernel may not call

// A row for each array, in the order of allocation. "before-N" holds array N as the host left it,
// and "after-N" as the work did.
constexpr char kArrays[] = "arrays.csv";

}  // namespace record
}  // namespace mc
