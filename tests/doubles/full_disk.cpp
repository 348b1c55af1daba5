// Preloaded, it stands in for a disk that has no room for a new results.csv.
#include <dlfcn.h>

#include <cerrno>
#include <cstring>

extern "C" int rename(const char* from, const char* to) noexcept {
  if (std::strstr(to, "/results.csv") != nullptr) {
    errno = ENOSPC;
    return -1;
  }
  return reinterpret_cast<int (*)(const char*, const char*)>(dlsym(RTLD_NEXT, "rename"))(from, to);
}
