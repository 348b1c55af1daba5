// What a command must know of a sampling method without running a trial. sequence.h has the rest.
#pragma once

#include <string>

#include "../sampling/replicates.h"
#include "../util/options.h"

namespace mc {

struct Method {
  const char* name;
  uint32_t replicates;  // 1 if its trials are independent of each other, or else kReplicates
  double usualOrder;    // its error falls about as trials ^ -order
  double bestOrder;

  bool hasReplicates() const { return replicates > 1; }

  // A replicate's points are evenly spread only in powers of two.
  uint64_t usableTrials(uint64_t wanted) const {
    return hasReplicates() ? roundToReplicates(wanted, replicates) : wanted;
  }
};

Method methodNamed(const std::string& name);  // fails on any other

inline Option methodOption(Method& method) {
  method = methodNamed("plain");
  return {"method", "NAME", "how trials are chosen (default plain)",
          [&method](const std::string& name) { method = methodNamed(name); }};
}

}  // namespace mc
