// Numbers to text and back, and lines on stdout.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "containers.h"
#include "failure.h"

namespace mc {

__attribute__((format(printf, 1, 2))) std::string format(const char* pattern, ...);

// Both fail unless the whole text is such a number. `what` names it in the message.
std::uint64_t parseWhole(const std::string& what, const std::string& text, std::uint64_t least,
                         std::uint64_t most);
double parseReal(const std::string& what, const std::string& text);

using Strings = std::vector<std::string>;

// The parts between any of the separators, less the empty ones.
Strings split(const std::string& text, const char* separators);
std::string join(const Strings& parts, const char* separator);

// Less any of these letters at its ends.
std::string trimmed(const std::string& text, const char* letters = " \t");

std::string replaced(const std::string& text, const std::string& old, const std::string& with);
bool isAmong(const std::string& word, const Strings& words);

// `words` has spaces between them, and small letters. The case of `word` does not matter.
bool isOneOf(const std::string& word, const char* words);

// Adds it unless it is there.
void addOnce(const std::string& word, Strings& words);

// Each once, where it first stood.
Strings distinct(const Strings& words);

// With a space between each two.
std::string wordsOf(const std::vector<std::uint64_t>& numbers);

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

inline bool isOneOf(char letter, const char* letters) {
  return letter != '\0' && std::strchr(letters, letter) != nullptr;
}

inline bool startsWith(const std::string& text, const std::string& start) {
  return text.compare(0, start.size(), start) == 0;
}

inline bool endsWith(const std::string& text, const std::string& end) {
  return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

// Of ASCII alone. The standard ones are undefined for the bytes of other letters.
inline bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool isLower(char letter) { return letter >= 'a' && letter <= 'z'; }
inline bool isUpper(char letter) { return letter >= 'A' && letter <= 'Z'; }
inline bool isLetter(char letter) { return isLower(letter) || isUpper(letter); }
inline bool isAlphanumeric(char letter) { return isLetter(letter) || isDigit(letter); }
inline bool hasLetter(const std::string& text) { return anyOf(text, isLetter); }
std::string lowered(std::string text);

// As a string in C++, which a compiler reads several times as fast as a list of numbers.
std::string literalOf(const std::string& bytes);
inline std::string literalOf(const std::vector<float>& floats) {
  return literalOf(
      std::string(reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float)));
}

// The same under any compiler, since runs keep it.
std::string digestOf(const std::string& text);

// A user's text with a space for each separator, and for each control character, which could start
// a line of its own or steer a terminal.
std::string plainText(std::string text, char separator = ' ');

// Writes at once, so that a later crash or kill cannot take a finished line with it.
void printLine(const std::string& line);
void print(const std::string& text);
void warn(const std::string& sentence);

// On a terminal, a line that whatever is printed next will replace. In a log, a line like any
// other.
void printProgress(const std::string& line);
void clearProgress();
bool printsToTerminal();

}  // namespace mc
