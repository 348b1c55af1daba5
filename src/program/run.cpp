#include "run.h"

#include <sys/resource.h>

#include <algorithm>

#include "../util/pattern.h"

namespace mc {
namespace {

constexpr size_t kLongestMessage = 1000;

}  // namespace

void setLimit(Limit limit, std::uint64_t bytes) {
  const decltype(RLIMIT_CORE) resources[] = {RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_STACK};
  rlimit limits = {};
  getrlimit(resources[static_cast<int>(limit)], &limits);
  limits.rlim_cur = std::min<rlim_t>(bytes, limits.rlim_max);
  setrlimit(resources[static_cast<int>(limit)], &limits);
}

Finished runProgram(const Command& command, int timeLimit) {
  setLimit(Limit::CoreFile, 0);
  Finished finished = runToEnd(command, Errors::InOutput, timeLimit);
  if (finished.ending == Ending::SegmentationFault) {  // some keep their tables on the stack
    rlimit usual = {};
    getrlimit(RLIMIT_STACK, &usual);
    setLimit(Limit::Stack, RLIM_INFINITY);
    finished = runToEnd(command, Errors::InOutput, timeLimit);
    setLimit(Limit::Stack, usual.rlim_cur);
  }
  std::string& output = finished.output;
  output.erase(std::remove(output.begin(), output.end(), '\0'), output.end());
  return finished;
}

// "Last CUDA error: no error" is none, and nor is the numerical "CUDA error = 1.2e-07".
std::string deviceFailureIn(const std::string& output) {
  static const Pattern failure(
      "(CUDA|OpenCL) (failure|error)|\\bcl(Create|Build|Set|Enqueue)[a-z]+.* failed");
  static const Pattern none(
      "no (CUDA )?(error|failure)|success|(error|failure)[a-z ]*[:=] "
      "*((0|none)\\b|[0-9]+(\\.[0-9]|e-))");
  for (const std::string& whole : split(output, "\n")) {
    const std::string line =
        lowered(whole.substr(whole.size() - std::min(whole.size(), kLongestMessage)));
    if (!contains(line, "cuda") && !contains(line, "cl")) continue;  // far quicker than a pattern
    if (failure.isIn(line) && !none.isIn(line))
      return contains(line, "cuda") ? "it reported a CUDA failure"
                                    : "it reported an OpenCL failure";
  }
  return "";
}

std::string tidied(const std::string& line) {
  static const Pattern unwanted("[\001-\010\012-\037\177]|/[^ ]*/mirror-[a-z0-9_-]*/");
  return unwanted.removedFrom(line.substr(0, kLongestMessage));
}

std::string lastWordsOf(const std::string& output) {
  Strings lines;
  const size_t first = output.size() - std::min(output.size(), 2 * kLongestMessage);
  for (const std::string& line : split(output.substr(first), "\n")) {
    if (!trimmed(tidied(line)).empty()) lines.push_back("\n    " + tidied(line));
  }
  return join({lines.end() - std::min<std::ptrdiff_t>(lines.end() - lines.begin(), 3), lines.end()},
              "");
}

}  // namespace mc
