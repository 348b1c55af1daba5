// Reads what compilers, sanitizers and programs print.
#pragma once

#include "../util/table.h"
#include "../util/text.h"

namespace mc {

// A build's first error, as one line.
std::string firstError(const std::string& log);

// Whether g++'s errors may come from a part of CUDA that the stand-in lacks.
bool blamesStandIn(const std::string& log);

// From the report of AddressSanitizer or of CUDA's memcheck. Each is empty if there is none.
std::string memoryFault(const std::string& report);
std::string placeOfFault(const std::string& report);  // FILE:LINE, in the program's own code

std::string lastLineOf(const std::string& output);

struct Answer {
  double probability;  // as a share
  double rounding;     // half of its last digit
};

struct Printed {
  // None, one, or for bare numbers that could each be the probability, the likelier first.
  std::vector<Answer> answers;
  std::uint64_t trials;  // 0 if it printed none
};

// `cell` is as for readResult.
Printed readPrinted(const std::string& output, const Row& cell);

}  // namespace mc
