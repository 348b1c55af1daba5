// main(), for every program but a sweep's cells. Each has a `run` of its own, which may fail.
#include "failure.h"

namespace mc {
int run(int argc, char** argv);
}

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run(argc, argv); });
}
