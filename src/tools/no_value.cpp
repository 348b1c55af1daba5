// Prints, as lines of machine.txt, how many of the first trials have no value. A kernel that counts
// hits never works the value out, so it cannot tell.
#include "../sampling/rng.h"
#include "../util/text.h"

int mc::run(int /*argc*/, char** /*argv*/) {
  const uint64_t trials = (1 << 20) / divideRoundingUp(kInputCount, 8);
  uint64_t withNoValue = 0;
  uint64_t byAccident = 0;
  forEachTrial(kDefaultSeed, {0, trials}, [&](uint64_t /*trial*/, const Words& words) {
    const float value = outcomeOf(valuesOf(words)).value();
    withNoValue += value != value;
    byAccident += value != value && isAccident(value);
  });
  printLine(format("sampled_trials: %" PRIu64 "\nsampled_no_value: %" PRIu64
                   "\nsampled_nan: %" PRIu64,
                   trials, withNoValue, byAccident));
  return 0;
}
