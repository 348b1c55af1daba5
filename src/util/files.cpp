#include "files.h"

#include <ftw.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>

#include "text.h"

namespace mc {

bool exists(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

std::string readFile(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path.c_str()).rdbuf();
  return text.str();
}

std::vector<std::string> readLines(const std::string& path) {
  const std::string text = readFile(path);
  return split(text.substr(0, text.rfind('\n') + 1), "\n");
}

void replaceFile(const std::string& path, const std::string& text) {
  char host[256] = "";
  gethostname(host, sizeof host - 1);
  const std::string partial =
      path.substr(0, path.rfind('/')) + format("/.partial.%s.%d", host, getpid());
  std::ofstream file(partial.c_str());
  file << text;
  file.close();
  if (file && std::rename(partial.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  std::remove(partial.c_str());
  fail("cannot write %s: %s. The file is as it was.", path.c_str(), std::strerror(cause));
}

void removeFolder(const std::string& path) {
  const auto removeEntry = [](const char* entry, const struct stat*, int, FTW*) {
    return std::remove(entry);
  };
  nftw(path.c_str(), removeEntry, /*open folders=*/16, FTW_DEPTH | FTW_PHYS);
}

}  // namespace mc
