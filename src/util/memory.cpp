#include "memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

#include "failure.h"

namespace mc {
namespace {

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

// The number after the word `label` in a file, or with no label its first number.
double numberIn(const std::string& path, const std::string& label, double otherwise) {
  std::ifstream file(path.c_str());
  std::string word;
  while (word != label && file >> word) {
  }
  double number = 0;
  return file >> number ? number : otherwise;
}

// A limit may sit on this process's control group or on any above it. The page cache can be given
// up, so only anonymous memory counts as used.
double groupBytesFree(const std::string& root, std::string group, const char* limitFile,
                      const char* usedLabel) {
  double least = kNoLimit;
  for (;; group.erase(group.rfind('/'))) {
    const std::string folder = root + group;
    least = std::min(least, numberIn(folder + limitFile, "", kNoLimit) -
                                numberIn(folder + "/memory.stat", usedLabel, 0));
    if (group.find('/') == std::string::npos) return least;
  }
}

double controlGroupBytesFree() {
  std::ifstream groups("/proc/self/cgroup");
  double least = kNoLimit;
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.rfind(':') + 1);
    if (line.compare(0, 3, "0::") == 0) {
      least = std::min(least, groupBytesFree("/sys/fs/cgroup", group, "/memory.max", "anon"));
    } else if (line.find(":memory:") != std::string::npos) {
      least = std::min(least, groupBytesFree("/sys/fs/cgroup/memory", group,
                                             "/memory.limit_in_bytes", "total_rss"));
    }
  }
  return least;
}

}  // namespace

void requireRoom(const char* where, std::uint64_t trials, std::uint64_t bytesPerTrial,
                 double bytesFree) {
  const double needed = static_cast<double>(trials) * static_cast<double>(bytesPerTrial);
  if (needed <= bytesFree) return;
  fail("skipped: its tables need %.2f GB of %s memory, and %.2f GB is free", needed / 1e9, where,
       bytesFree / 1e9);
}

double hostBytesFree() {
  const double system = 1024 * numberIn("/proc/meminfo", "MemAvailable:", kNoLimit);
  rlimit addressSpace = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addressSpace);
  return std::min({system, controlGroupBytesFree(), static_cast<double>(addressSpace.rlim_cur)});
}

double hostBytesToSpare() { return std::min<double>(1 << 30, hostBytesFree() / 4); }

void* allocateAligned(std::uint64_t bytes) {
  const std::uint64_t hugePage = 2 << 20;
  const std::uint64_t page = sysconf(_SC_PAGESIZE);  // whole ones, so that it can be pinned alone
  void* memory = nullptr;
  if (posix_memalign(&memory, bytes >= hugePage ? hugePage : page,
                     bytes + (page - bytes % page) % page) != 0) {
    fail("skipped: cannot allocate %.2f GB of host memory", static_cast<double>(bytes) / 1e9);
  }
#ifdef MADV_HUGEPAGE
  if (bytes >= hugePage) madvise(memory, bytes, MADV_HUGEPAGE);  // only a hint: fewer page faults
#endif
  return memory;
}

}  // namespace mc
