// Reads what compilers and sanitizers print.
#pragma once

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

}  // namespace mc
