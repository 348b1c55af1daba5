// Ishigami and Homma's function (1990): z matters, but only together with x.
namespace scenario {

constexpr char kTitle[] = "The Ishigami function";
constexpr char kOutcome[] = "value";

constexpr double kPi = 3.14159265358979323846;

struct Inputs {
  INPUT(x, "radians", uniform(-kPi, kPi));
  INPUT(y, "radians", uniform(-kPi, kPi));
  INPUT(z, "", uniform(-kPi, kPi));
};

PORTABLE float outcome(Inputs in) {
  const float zSquared = in.z * in.z;
  return sin(in.x) + 7 * sin(in.y) * sin(in.y) + 0.1F * zSquared * zSquared * sin(in.x);
}

}  // namespace scenario
