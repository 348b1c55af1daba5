// Given a GPU's PCI address, succeeds if its energy can be measured, and otherwise prints why not.
#include <unistd.h>

#include "../timing/samples.h"
#include "../util/failure.h"

int main(int argc, char** argv) {
  return mc::statusOf("no energy was measured", [&]() -> int {
    if (argc != 2) mc::fail("give a GPU's PCI address");
    mc::wattsDuring(mc::energyCounterOf(argv[1]), [] { usleep(10000); });
    return 0;
  });
}
