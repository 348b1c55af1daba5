// What the code that is linked into a program tells the checker. It is all in files, in the folder
// that kFolderVariable names, since the program's output is its own.
#pragma once

#include <fstream>

#include "../util/process.h"

namespace mc {
namespace record {

constexpr char kFolderVariable[] = "MONTECARLO_RECORD";
constexpr char kModeVariable[] = "MONTECARLO_PROBE";

// The modes. A GPU's fresh memory is often zero, and nothing promises that.
constexpr char kZeroed[] = "zeroed";
constexpr char kMarked[] = "marked";  // fresh memory holds kMarker, and all memory is recorded
constexpr char kDisturbed[] = "disturbed";  // the first launch is repeated, and the program ends
constexpr char kMarker = 0x5A;

// A line for each time that it happened.
constexpr char kMistakes[] = "mistakes";  // a clause on what is wrong whatever the answer
constexpr char kFailures[] = "failures";  // a clause on what may be the machine's fault
constexpr char kRaces[] = "races";        // threads overwrote each other's results
constexpr char kIgnored[] = "ignored";    // the number of an array whose order changes nothing
constexpr char kLaunches[] = "launches";

// A row for each array, in the order of allocation. The files "before-N" and "after-N" hold array N
// as it was around the last launch.
constexpr char kArrays[] = "arrays.csv";

inline std::string pathOf(const std::string& name) {
  return environmentValue(kFolderVariable) + "/" + name;
}

inline void note(const char* name, const std::string& line) {
  std::ofstream(pathOf(name), std::ios::app) << line << '\n';
}

}  // namespace record
}  // namespace mc
