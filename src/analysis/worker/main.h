// What the workers' programs share. Each is built for one method, which -DMETHOD names.
#pragma once

#include "../../sampling/options.h"
#include "../sequence.h"

#ifndef METHOD
#define METHOD plain
#endif

// clang-format off
#include MC_QUOTE(../methods/METHOD.h)
// clang-format on

namespace mc {

using Sequence = METHOD::Sequence;

struct WorkerOptions {
  uint64_t seed;
  int threads;
  int device;
};

inline WorkerOptions workerOptions(int argc, char** argv) {
  WorkerOptions options = {};
  parseOptions(
      argc, argv, "Runs the tasks that it is given on stdin.",
      {seedOption(options.seed), threadsOption(options.threads), deviceOption(options.device)});
  return options;
}

}  // namespace mc
