// The findings as the run's files.
#pragma once

#include <string>
#include <vector>

#include "../study/scenario.h"
#include "findings.h"

namespace mc {
namespace outcomes {

struct File {
  std::string name;
  std::string text;
};

std::vector<File> filesOf(const Findings& findings, const Model& model,
                          const Expectation& expected);

}  // namespace outcomes
}  // namespace mc
