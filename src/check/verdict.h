// What the checker says of one program.
#pragma once

#include <stdexcept>
#include <string>

namespace mc {

enum class CheckVerdict { Right, Wrong, Failed, Unchecked };

inline const char* nameOf(CheckVerdict verdict) {
  const char* const names[] = {"right", "wrong", "failed", "unchecked"};
  return names[static_cast<int>(verdict)];
}

// Ends a check early, with its cause.
struct EarlyVerdict : std::runtime_error {
  EarlyVerdict(CheckVerdict given, const std::string& cause)
      : runtime_error(cause), verdict(given) {}
  CheckVerdict verdict;
};

}  // namespace mc
