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
  HitCount hitCountOf(const Totals& fromFirstTrial) const {
    return isWeighted ? HitCount::weighted(fromFirstTrial.counters, fromFirstTrial.reached)
                      : fromFirstTrial.hitCount();
  }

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
