// Prints, as lines of machine.txt, how many of the first trials have no value. A kernel that counts
// hits never works the value out, so it cannot tell.
#include "../sampling/rng.h"
#include "../util/text.h"

int main() {
  return mc::statusOf("no_value", []() -> int {
    const std::uint64_t trials = (1 << 20) / mc::divideRoundingUp(mc::kInputCount, 8);
    std::uint64_t withNoValue = 0;
    std::uint64_t byAccident = 0;
    const auto count = [&](std::uint64_t /*trial*/, const mc::Words& words) {
      const float value = mc::outcomeOf(mc::valuesOf(words)).value();
      withNoValue += value != value;
      byAccident += value != value && mc::bitsOfFloat(value) != mc::bitsOfFloat(mc::noValue());
    };
    mc::forEachTrial(kDefaultSeed, {0, trials}, count);
    mc::printLine(mc::format("sampled_trials: %" PRIu64 "\nsampled_no_value: %" PRIu64
                             "\nsampled_nan: %" PRIu64,
                             trials, withNoValue, byAccident));
    return 0;
  });
}
