#include "files.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "text.h"

namespace mc {

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

bool isPlainFile(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

std::string absolutePathOf(const std::string& path) {
  char absolute[PATH_MAX];
  if (realpath(path.c_str(), absolute) == nullptr) fail("%s has gone", path.c_str());
  return absolute;
}

Strings pathsLike(const std::string& pattern) {
  glob_t found = {};
  glob(pattern.c_str(), 0, nullptr, &found);
  Strings paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

std::string readFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path.c_str()).rdbuf();
  return text.str();
}

Strings readLines(const std::string& path) {
  const std::string text = readFile(path);
  return split(text.substr(0, text.rfind('\n') + 1), "\n");
}

void replaceFile(const std::string& path, const std::string& text) {
  char host[256] = "";
  gethostname(host, sizeof host - 1);
  const std::string partial = folderOf(path) + format("/.partial.%s.%d", host, getpid());
  std::ofstream file(partial.c_str());
  file << text;
  file.close();
  if (file && std::rename(partial.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  std::remove(partial.c_str());
  fail("cannot write %s: %s. The file is as it was.", path.c_str(), std::strerror(cause));
}

void appendToFile(const std::string& path, const std::string& text) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) fail("cannot write %s: %s", path.c_str(), std::strerror(errno));
  const off_t before = lseek(file, 0, SEEK_END);
  errno = ENOSPC;  // a write that is cut short gives no cause
  const bool isWhole = write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size());
  if (close(file) == 0 && isWhole) return;
  const int cause = errno;
  const bool isRestored = truncate(path.c_str(), before) == 0;
  fail("cannot add to %s: %s.%s", path.c_str(), std::strerror(cause),
       isRestored ? " The file is as it was." : "");
}

std::string makeFolderIn(const std::string& parent) {
  std::string path = parent + "/run-XXXXXX";
  if (mkdtemp(&path[0]) == nullptr) fail("cannot make a folder in %s", parent.c_str());
  return absolutePathOf(path);
}

void makeFolders(const std::string& path) {
  if (path.empty() || exists(path)) return;
  if (contains(path, "/")) makeFolders(folderOf(path));
  if (mkdir(path.c_str(), ACCESSPERMS) != 0)
    fail("cannot make %s: %s", path.c_str(), std::strerror(errno));
}

void removeFolder(const std::string& path) {
  const auto removeEntry = [](const char* entry, const struct stat*, int, FTW*) {
    return std::remove(entry);
  };
  nftw(path.c_str(), removeEntry, /*open folders=*/16, FTW_DEPTH | FTW_PHYS);
}

}  // namespace mc
