// Finds the values at given ranks among any number of trials, exactly and in constant memory.
//
// It is a radix selection. The first pass counts the values by their leading bits, which tells the
// leading bits of each value sought. The next makes the trials again, and counts just those with
// such a start by their following bits. Three or four passes fix all 32.
#pragma once

#include <functional>
#include <vector>

#include "../reducers.h"

namespace mc {
namespace outcomes {

using Counters = std::vector<uint64_t>;

// Runs the reducer over the same trials each time, and gives each replicate's counters.
using CountKeys = std::function<std::vector<Counters>(const RankReducer& reducer)>;

// How one replicate's values lie around a value found.
struct Standing {
  uint64_t below;
  uint64_t equal;
  uint64_t all;
};

struct Ranked {
  float value;
  std::vector<Standing> replicates;
};

class RankSearch {
 public:
  // Makes the first pass, which serves every later question.
  explicit RankSearch(CountKeys countKeys);

  // How many trials have a value.
  uint64_t valueCount() const;

  // Rank 1 is the least value, and valueCount() the greatest. At most RankReducer::kMaxWindows
  // ranks. It takes two more passes, or three.
  std::vector<Ranked> find(const std::vector<uint64_t>& ranks) const;

 private:
  CountKeys countKeys_;
  std::vector<Counters> firstCounters_;
};

}  // namespace outcomes
}  // namespace mc
