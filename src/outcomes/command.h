// What the CPU's program and the GPU's share: their options, and the command itself.
#pragma once

#include <string>
#include <vector>

#include "../study/options.h"
#include "model.h"
#include "runner.h"

namespace mc {
namespace outcomes {

struct Request {
  uint64_t seed = 0;
  uint64_t trials = 0;
  int threads = 0;
  Method method = Method::Plain;
  std::string folder;  // empty for no files

  Sampling sampling() const {
    return {method, method == Method::Sobol ? roundSobolTrials(trials) : trials};
  }
};

std::vector<Option> optionsOf(Request& request);

// Finds the outcomes, checks them, writes their files and prints them. `host` is as for Runner.
void reportOutcomes(const Request& request, const Model& model, Processor& processor,
                    Processor* host);

}  // namespace outcomes
}  // namespace mc
