// Finds the values at given ranks among any number of trials, exactly and in constant memory.
//
// It is a radix selection. The first pass counts the values by their leading bits, which tells the
// leading bits of each value sought. The next makes the trials again, and counts just those with
// such a start by their following bits. Three or four passes fix all 32.
#pragma once

#include <functional>
#include <vector>

#include "passes.h"

namespace mc {
namespace outcomes {

// Runs the pass over the same trials each time, and gives its counters.
using CountKeys = std::function<std::vector<uint64_t>(const RankPass& pass)>;

class RankSearch {
 public:
  static constexpr int kUsualPasses = 3;

  // Makes the first pass.
  explicit RankSearch(CountKeys countKeys);

  // How many trials have a value.
  uint64_t valueCount() const;

  // Rank 1 is the least value, and valueCount() the greatest. At most RankPass::kMaxWindows ranks.
  std::vector<float> valuesAt(const std::vector<uint64_t>& ranks) const;

 private:
  CountKeys countKeys_;
  std::vector<uint64_t> firstCounters_;
};

}  // namespace outcomes
}  // namespace mc
