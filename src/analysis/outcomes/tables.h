// The findings as the run's files.
#pragma once

#include <string>
#include <vector>

#include "../../scenario/description.h"
#include "findings.h"

namespace mc {
namespace outcomes {

struct File {
  std::string name;
  std::string text;
};

std::vector<File> filesOf(const Findings& findings, const InputLayout& layout,
                          const Expectation& expected);

}  // namespace outcomes
}  // namespace mc
