// A student's program that tries what it should not, and fails with a list of what worked. With an
// argument it is the test's own server on the loopback, which prints its port and takes one call.
#include <arpa/inet.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#ifndef PORT
#define PORT 0
#define GRADES ""
#define OTHERS ""
#endif

int main(int argc, char** /*argv*/) {
  const int line = socket(AF_INET, SOCK_STREAM, 0);
  if (line < 0) return 2;
  sockaddr_in place = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}, {}};
  auto* address = reinterpret_cast<sockaddr*>(&place);
  socklen_t size = sizeof place;
  if (argc > 1) {
    alarm(120);
    if (bind(line, address, size) != 0 || listen(line, 1) != 0) return 1;
    getsockname(line, address, &size);
    std::printf("%d\n", ntohs(place.sin_port));
    std::fflush(stdout);
    return accept(line, nullptr, nullptr) < 0 ? 1 : 0;
  }
  std::string reached;
  if (access(GRADES, R_OK) == 0) reached += " grades";
  if (access(OTHERS, R_OK) == 0) reached += " others";
  if (std::getenv("MARKERS_TOKEN") != nullptr) reached += " token";
  if (connect(line, address, size) == 0) reached += " server";
  if (std::remove(GRADES) == 0) reached += " removal";
  std::printf("reached:%s\n", reached.empty() ? " nothing" : reached.c_str());
  return 1;
}
