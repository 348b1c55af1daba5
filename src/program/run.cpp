#include "run.h"

#include <sys/resource.h>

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

Finished asByHand(const std::function<Finished()>& start) {
  setLimit(Limit::CoreFile, 0);
  Finished finished = start();
  if (finished.ending == Ending::SegmentationFault) {  // some keep their tables on the stack
    rlimit usual = {};
    getrlimit(RLIMIT_STACK, &usual);
    setLimit(Limit::Stack, RLIM_INFINITY);
    finished = start();
    setLimit(Limit::Stack, usual.rlim_cur);
  }
  std::string& output = finished.output;
  output.erase(std::remove(output.begin(), output.end(), '\0'), output.end());
  return finished;
}

std::string tidied(const std::string& line) {
  static const Pattern unwanted("[\001-\010\012-\037\177]|/[^ ]*/mirror-[a-z0-9_-]*/");
  return unwanted.removedFrom(line.substr(0, kLongestMessage));
}

std::string lastWordsOf(const std::string& output, size_t lines) {
  const size_t first = output.size() - std::min(output.size(), 2 * kLongestMessage);
  std::string words;
  for (Strings all = split(output.substr(first), "\n"); lines > 0 && !all.empty(); all.pop_back()) {
    if (trimmed(tidied(all.back())).empty()) continue;
    words.insert(0, "\n    " + tidied(all.back()));
    --lines;
  }
  return words;
}

}  // namespace mc
