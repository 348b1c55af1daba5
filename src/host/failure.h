// How programs stop: a message that names the cause, and a status other than zero.
#pragma once

#include <cinttypes>
#include <cstdarg>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

namespace mc {

__attribute__((format(printf, 1, 2))) inline std::string format(const char* pattern, ...) {
  char text[2048];
  va_list arguments;
  va_start(arguments, pattern);
  std::vsnprintf(text, sizeof text, pattern, arguments);
  va_end(arguments);
  return text;
}

[[noreturn]] inline void fail(const std::string& cause) { throw std::runtime_error(cause); }

// Writes at once, so that a later crash or kill cannot take a finished line with it.
inline void printLine(const std::string& line) {
  if (std::puts(line.c_str()) == EOF || std::fflush(stdout) != 0) fail("cannot write the output");
}

// Gives the exit status that `work` returns, or prints why it failed and gives 1.
template <typename Work>
int statusOf(const char* subject, const Work& work) {
  try {
    return work();
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "%s: %s\n", subject, failure.what());
    return 1;
  }
}

}  // namespace mc
