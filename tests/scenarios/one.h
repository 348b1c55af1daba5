// The fewest inputs. Half of the trials have no value, and of the rest those under one deviation
// hit.
namespace scenario {

constexpr char kTitle[] = "One normal input";
constexpr char kOutcome[] = "root";
constexpr Reference kReference = {0.341344746, 1e-9};

struct Inputs {
  INPUT(x, "", normal(10, 4));
};

PORTABLE Outcome outcome(Inputs in) {
  if (in.x < 10) return Outcome::none();
  const float root = sqrt(in.x - 10);
  return {root, root <= 2};
}

}  // namespace scenario
