#include "traffic.h"

#include "../sampling/halves.h"

namespace mc {

bool Traffic::suitsScenario() const { return reads != Reads::Halves || kCanFilter; }

uint64_t Traffic::floatsPerTrial() const { return reads == Reads::Floats ? kInputCount : 0; }

uint64_t Traffic::wordsPerTrial() const {
  if (reads == Reads::Halves) return sizeof(Halves) / sizeof(uint32_t);
  return reads == Reads::Words ? kWordsPerTrial : 0;
}

uint64_t Traffic::bytesPerTrial() const {
  return bytesHeldPerTrial() - (reads == Reads::Halves ? sizeof(Half) : 0);
}

}  // namespace mc
