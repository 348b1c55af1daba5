// The findings as text for the terminal.
#pragma once

#include <string>

#include "findings.h"

namespace mc {
namespace outcomes {

std::string summaryOf(const Findings& findings, const InputLayout& layout);

}  // namespace outcomes
}  // namespace mc
