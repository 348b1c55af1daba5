// The scenario's trials, for the CPU's processor.
#pragma once

#include <memory>

#include "../sobol/replicates.h"
#include "cpu.h"

namespace mc {
namespace outcomes {

std::unique_ptr<TrialMaker> makeTrialMaker(Method method, uint64_t seed,
                                           InstructionSet instructions);

}  // namespace outcomes
}  // namespace mc
