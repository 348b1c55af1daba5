// What the checker says of one program.
#pragma once

#include <stdexcept>
#include <string>

namespace mc {

enum class Verdict { Right, Wrong, Failed, Unchecked };

inline const char* nameOf(Verdict verdict) {
  const char* const names[] = {"right", "wrong", "failed", "unchecked"};
  return names[static_cast<int>(verdict)];
}

// Ends a check early, with its cause.
struct EarlyVerdict : std::runtime_error {
  EarlyVerdict(Verdict given, const std::string& cause) : runtime_error(cause), verdict(given) {}
  Verdict verdict;
};

}  // namespace mc
