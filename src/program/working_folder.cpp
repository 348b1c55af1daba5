#include "working_folder.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <memory>

#include "../util/files.h"

namespace mc {
namespace {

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
      for (const std::string& entry : entriesOf(path)) waiting.push_back(entry);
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
    const bool isAbove = path == "/" || (folder + '/').find(path + '/') == 0;
    if (S_ISDIR(about.st_mode) && !isAbove) folders.push_back(path);
  }
  return copySome(folders, root);
}

Strings stringsIn(const std::string& source) {
  Strings strings;
  for (const std::string& line : split(source, "\n")) {
    if (!contains(line, "\"")) continue;
    // What lies between two strings comes too, and names no file.
    for (const std::string& part : split(line.substr(line.find('"')), "\""))
      strings.push_back(part);
  }
  return strings;
}

}  // namespace mc
