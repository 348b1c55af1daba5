// Preloaded, it stands in for a disk on which results.csv has room for only half of a new row.
#include <dlfcn.h>
#include <unistd.h>

#include <climits>
#include <cstring>
#include <string>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t write(int file, const void* bytes, size_t count) {
  char path[PATH_MAX] = "";
  const bool isFull =
      readlink(("/proc/self/fd/" + std::to_string(file)).c_str(), path, sizeof path - 1) > 0 &&
      std::strstr(path, "/results.csv") != nullptr;
  return reinterpret_cast<decltype(&write)>(dlsym(RTLD_NEXT, "write"))(file, bytes,
                                                                       isFull ? count / 2 : count);
}
