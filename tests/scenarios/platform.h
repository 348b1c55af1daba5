// Calls the platform's maths, and lets the last bit of the answer decide the odd trial.
namespace scenario {

constexpr char kTitle[] = "The platform's own maths";
constexpr char kOutcome[] = "difference";

struct Inputs {
  INPUT(x, "", uniform(0, 1));
  INPUT(y, "", uniform(0, 1));
};

PORTABLE Outcome outcome(Inputs in) {
  const float difference = tanf(in.x) - tan(in.x);
  return {difference, in.y < 1e-4F && difference > 0};
}

}  // namespace scenario
