#include "text.h"

#include <cstdarg>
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

std::string csvText(const std::string& text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

void printLine(const std::string& line) {
  if (std::puts(line.c_str()) == EOF || std::fflush(stdout) != 0) fail("cannot write the output");
}

}  // namespace mc
