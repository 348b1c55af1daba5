// A kernel that counts hits never works a trial's value out, so it cannot tell if there is none.
#include "../sampling/rng.h"
#include "../scenario/description.h"

namespace mc {

ValueSample sampleValues() {
  ValueSample sample = {(1 << 20) / divideRoundingUp(kInputCount, 8), 0, 0};
  forEachTrial(kDefaultSeed, {0, sample.trials}, [&](uint64_t /*trial*/, const Words& words) {
    const float value = outcomeOf(valuesOf(words)).value();
    sample.withNoValue += value != value;
    sample.byAccident += value != value && isAccident(value);
  });
  return sample;
}

}  // namespace mc
