// Numbers to text and back, and lines on stdout.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "failure.h"

namespace mc {

__attribute__((format(printf, 1, 2))) std::string format(const char* pattern, ...);

// Both fail unless the whole text is such a number. `what` names it in the message.
std::uint64_t parseWhole(const std::string& what, const std::string& text, std::uint64_t least,
                         std::uint64_t most);
double parseReal(const std::string& what, const std::string& text);

// The parts between separators, less the empty ones.
std::vector<std::string> split(const std::string& text, char separator);

// With a space between each two.
std::string wordsOf(const std::vector<std::uint64_t>& numbers);

// A quoted cell that a spreadsheet will not take for a formula.
std::string csvText(const std::string& text);

// Writes at once, so that a later crash or kill cannot take a finished line with it.
void printLine(const std::string& line);
void print(const std::string& text);

}  // namespace mc
