#include "text.h"

#include <cerrno>
#include <cmath>
#include <cstdarg>
#include <cstdlib>
#include <stdexcept>

namespace mc {
namespace {

__attribute__((format(printf, 1, 0))) std::string formatList(const char* pattern,
                                                             va_list arguments) {
  char text[2048];
  std::vsnprintf(text, sizeof text, pattern, arguments);
  return text;
}

}  // namespace

std::string format(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  std::string text = formatList(pattern, arguments);
  va_end(arguments);
  return text;
}

void fail(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const std::string cause = formatList(pattern, arguments);
  va_end(arguments);
  throw std::runtime_error(cause);
}

std::uint64_t parseWhole(const std::string& what, const std::string& text, std::uint64_t least,
                         std::uint64_t most) {
  errno = 0;
  const std::uint64_t value = std::strtoull(text.c_str(), nullptr, 10);
  const bool digitsOnly =
      !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  if (!digitsOnly || errno != 0 || value < least || value > most) {
    fail("%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", what.c_str(), least,
         most, text.c_str());
  }
  return value;
}

double parseReal(const std::string& what, const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value)) {
    fail("%s needs a number, not '%s'", what.c_str(), text.c_str());
  }
  return value;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  for (size_t start = text.find_first_not_of(separator); start != std::string::npos;) {
    const size_t end = text.find(separator, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separator, end);
  }
  return parts;
}

std::string wordsOf(const std::vector<std::uint64_t>& numbers) {
  std::string words;
  for (const std::uint64_t number : numbers) words += format(" %" PRIu64, number);
  return words.erase(0, 1);
}

std::string csvText(const std::string& text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
    fail("cannot write the output");
  }
}

void printLine(const std::string& line) { print(line + '\n'); }

}  // namespace mc
