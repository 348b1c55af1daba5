// What the workers' programs share. Each is built for one method, which -DMETHOD names.
#pragma once

#include "../../sampling/options.h"
#include "../../scenario/description.h"
#include "../sequence.h"

#ifndef METHOD
#define METHOD plain
#endif

// clang-format off
#include MC_QUOTE(../methods/METHOD.h)
// clang-format on

namespace mc {

using Sequence = METHOD::Sequence;

constexpr char kWorkersPurpose[] = "Runs the tasks that it is given on stdin.";

inline std::function<std::string(const Task&)> describerFor(uint64_t seed) {
  return [seed](const Task& task) { return trialInWords(valuesOfOnly<Sequence>(task, seed).at); };
}

}  // namespace mc
