// An array of inputs, and a value with no hit. The mean is the option's price, 5.16774.
//
//   make outcomes SCENARIO=examples/asian_call.h TRIALS=1M
namespace scenario {

constexpr char kTitle[] = "An Asian call option";
constexpr char kStory[] =
    "A share starts at $40 and moves by a random shock z on each of 87 trading days. The option "
    "pays the amount by which the share's average price is above $35, discounted to today.";
constexpr char kOutcome[] = "discounted payoff ($)";

constexpr int kDays = 87;

struct Inputs {
  INPUTS(z, kDays, "", normal(0, 1));
};

PORTABLE float outcome(Inputs in) {
  const float day = 1.0F / 261;  // in years
  const float drift = 0.01F * day;
  const float swing = 0.2F * sqrt(day);
  float growth = 0;  // the logarithm of the price over the first price
  float sum = 0;
  for (const float z : in.z) {
    growth += fma(swing, z, drift);
    sum += exp(growth);
  }
  return exp(-0.01F) * max(40 * sum / kDays - 35, 0);
}

}  // namespace scenario
