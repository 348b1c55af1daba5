// How programs stop: a message that names the cause, and a status other than zero.
#pragma once

#include <cinttypes>
#include <cstdio>
#include <exception>

namespace mc {

// Throws. The arguments are printf's.
[[noreturn]] __attribute__((format(printf, 1, 2))) void fail(const char* pattern, ...);

// Each program's own, which entry.cpp calls. It gives the exit status, or fails.
int run(int argc, char** argv);

// A base for a class whose destructor gives something back, however the work ends.
struct Uncopyable {
  Uncopyable() = default;
  Uncopyable(const Uncopyable&) = delete;
  Uncopyable& operator=(const Uncopyable&) = delete;
};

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
