#include "run.h"

#include <dirent.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <memory>

#include "../util/files.h"
#include "../util/pattern.h"

namespace mc {
namespace {

constexpr size_t kLongestMessage = 1000;

constexpr off_t kMostBytes = 64 << 20;
constexpr size_t kMostEntries = 2000;

// With each .. resolved, so that no path leads out of the copy.
std::string normalised(const std::string& path) {
  Strings parts;
  for (const std::string& part : split(path, "/")) {
    if (part == ".." && !parts.empty()) parts.pop_back();
    if (part != ".." && part != ".") parts.push_back(part);
  }
  return '/' + join(parts, "/");
}

void makeFolders(const std::string& path) {
  if (exists(path)) return;
  makeFolders(folderOf(path));
  if (mkdir(path.c_str(), S_IRWXU) != 0) fail("cannot make a folder in TMPDIR: is its disk full?");
}

void copyFile(const std::string& path, const struct stat& about, const std::string& copy) {
  std::ifstream original(path.c_str(), std::ios::binary);
  if (!original || exists(copy)) return;
  makeFolders(folderOf(copy));
  std::ofstream file(copy.c_str(), std::ios::binary);
  if (about.st_size > 0) file << original.rdbuf();
  file.close();
  if (!file) fail("cannot copy %s for the program: set TMPDIR to a disk with room", path.c_str());
  chmod(copy.c_str(), about.st_mode | S_IRUSR | S_IWUSR);
}

Strings entriesOf(const std::string& folder) {
  Strings paths;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (entry->d_name[0] != '.') paths.push_back(folder + '/' + entry->d_name);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

// Breadth first, up to the limits. Gives whether that left nothing out.
bool copySome(std::deque<std::string> waiting, const std::string& root) {
  struct stat about = {};
  off_t bytes = 0;
  bool isWhole = true;
  for (size_t entries = 0; !waiting.empty(); waiting.pop_front()) {
    const std::string& path = waiting.front();
    if (++entries > kMostEntries) return false;
    if (path == folderOf(root) || stat(path.c_str(), &about) != 0) continue;
    if (S_ISDIR(about.st_mode)) {
      makeFolders(root + path);
      append(waiting, entriesOf(path));
    } else if (S_ISREG(about.st_mode) && !exists(root + path)) {
      const bool fits = bytes + about.st_size <= kMostBytes;
      if (fits) copyFile(path, about, root + path);
      bytes += fits ? about.st_size : 0;
      isWhole = isWhole && fits;
    }
  }
  return isWhole;
}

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

bool copyFolder(const std::string& folder, const Strings& names, const std::string& root) {
  std::deque<std::string> folders = {folder};
  makeFolders(root + folder);
  for (const std::string& name : names) {
    // "../data/part%d.txt" names a folder.
    const std::string path =
        normalised(folder + '/' + (contains(name, "%") ? folderOf(name) : name));
    struct stat about = {};
    if (name[0] == '/' || stat(path.c_str(), &about) != 0) continue;
    if (S_ISREG(about.st_mode)) copyFile(path, about, root + path);
    const bool isAbove = path == "/" || startsWith(folder + '/', path + '/');
    if (S_ISDIR(about.st_mode) && !isAbove) folders.push_back(path);
  }
  return copySome(folders, root);
}

Strings stringsIn(const std::string& source) {
  Strings strings;
  for (const std::string& line : split(source, "\n")) {
    if (!contains(line, "\"")) continue;
    // What lies between two strings comes too, and names no file.
    append(strings, split(line.substr(line.find('"')), "\""));
  }
  return strings;
}

}  // namespace mc
