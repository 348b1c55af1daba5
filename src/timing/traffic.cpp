#include "traffic.h"

#include "../sampling/rng.h"

namespace mc {

int wordsPerTrial() { return kWordsPerTrial; }

}  // namespace mc
