#include "files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "text.h"

namespace mc {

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
  fail("cannot write %s: %s", path.c_str(), std::strerror(cause));
}

}  // namespace mc
