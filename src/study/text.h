// Formatted text, and lines on stdout.
#pragma once

#include <string>

#include "failure.h"

namespace mc {

__attribute__((format(printf, 1, 2))) std::string format(const char* pattern, ...);

// A quoted cell that a spreadsheet will not take for a formula.
std::string csvText(const std::string& text);

// Writes at once, so that a later crash or kill cannot take a finished line with it.
void printLine(const std::string& line);

}  // namespace mc
