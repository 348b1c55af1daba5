// An option whose price Black and Scholes's formula gives: 10.450584.
namespace scenario {

constexpr char kTitle[] = "A European call option";
constexpr char kOutcome[] = "discounted payoff ($)";

struct Inputs {
  INPUT(z, "", normal(0, 1));
};

PORTABLE float outcome(Inputs in) {
  return exp(-0.05F) * max(100 * exp(0.03F + 0.2F * in.z) - 100, 0);
}

}  // namespace scenario
