// main(), for every program but a sweep's cells.
#include "failure.h"

int main(int argc, char** argv) {
  return mc::statusOf("error", [&] { return mc::run(argc, argv); });
}
