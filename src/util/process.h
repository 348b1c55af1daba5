// Starting another program.
#pragma once

#include <sys/types.h>

#include <functional>

#include "table.h"

namespace mc {

struct Command {
  Strings words;       // no shell ever reads them
  Row environment;     // what it gets on top of ours
  std::string folder;  // where it starts; empty for here
};

// What the new process does last, before it becomes the program. It may fail.
using LastStep = std::function<void()>;

// Starts it with those descriptors as its stdin, stdout and stderr. It ends if this process does.
pid_t start(const Command& command, int input, int output, int errors,
            const LastStep& lastStep = nullptr);

enum class Ending { Success, ErrorStatus, SegmentationFault, OtherSignal, Timeout, Flood };

struct Finished {
  std::string output;
  std::string errors;
  Ending ending = Ending::Success;
  std::string failure;  // that in a clause, such as "it exited with status 2"; empty for a success
  double seconds = 0;
};

enum class Errors { Apart, InOutput };

// Runs it to its end, or for that many seconds if they are more than 0, or until it has printed
// 16 MB. Whatever it started ends with it, and so does any other child of this process.
Finished runToEnd(const Command& command, Errors errors = Errors::Apart, int timeLimit = 0,
                  const LastStep& lastStep = nullptr);

// The value of an environment variable, or nothing.
std::string environmentValue(const std::string& name);
inline std::uint64_t environmentCount(const char* name) {
  return std::stoull('0' + environmentValue(name));
}

}  // namespace mc
