// What a command must know of a sampling method without running a trial. sequence.h has the rest.
#pragma once

#include <string>

#include "../sampling/replicates.h"
#include "../util/options.h"
#include "task.h"

namespace mc {

struct Method {
  const char* name;
  uint32_t replicates;  // 1 if its trials are independent of each other, or else kReplicates
  double usualOrder;    // its error falls about as trials ^ -order
  double bestOrder;
  bool isWeighted;  // if so, a search must first find the mixture that it draws from

  bool hasReplicates() const { return replicates > 1; }

  // Hits are counted by replicate, or by weight.
  uint32_t counterCount() const { return isWeighted ? kWeightClasses : replicates; }
  HitCount hitCountOf(const Totals& fromFirstTrial, Kind kind = kHit) const {
    return isWeighted ? HitCount::weighted(fromFirstTrial.countersOf(kind), fromFirstTrial.reached)
                      : fromFirstTrial.hitCount(kind);
  }

  // A replicate's points are evenly spread only in powers of two.
  uint64_t usableTrials(uint64_t wanted) const {
    return hasReplicates() ? roundToReplicates(wanted, replicates) : wanted;
  }
};

// A method is a line here, and a header of its name in methods/.
constexpr Method kMethods[] = {
    {"plain", 1, 0.5, 0.5, false},
    {"sobol", kReplicates, 0.6, 1, false},
    {"importance", 1, 0.5, 0.5, true},
};

inline Method methodNamed(const std::string& name) {
  for (const Method& method : kMethods) {
    if (name == method.name) return method;
  }
  fail("src/analysis/method.h lists no method '%s'", name.c_str());
}

inline Option methodOption(Method& method) {
  method = methodNamed("plain");
  return {"method", "NAME", "how trials are chosen (default plain)",
          [&method](const std::string& name) { method = methodNamed(name); }};
}

}  // namespace mc
