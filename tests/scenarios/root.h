// The root has no value in 0.135% of trials.
namespace scenario {

constexpr char kTitle[] = "A root";
constexpr char kOutcome[] = "root";

struct Inputs {
  INPUT(t, "", normal(3, 1));
};

PORTABLE Outcome outcome(Inputs in) { return {sqrt(in.t), !(sqrt(in.t) >= 0.3F)}; }

}  // namespace scenario
