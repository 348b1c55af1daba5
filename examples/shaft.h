// Five inputs of three distributions: problem RP14 of the OpenTURNS benchmarks.
//
//   make outcomes SCENARIO=examples/shaft.h
namespace scenario {

constexpr char kTitle[] = "A shaft that is bent and twisted";
constexpr char kStory[] =
    "A round shaft carries a load midway along its span, and a torque. A trial is a hit if the two "
    "together stress it beyond its strength.";
constexpr char kOutcome[] = "strength to spare (MPa)";
constexpr Reference kReference = {7.720e-4, 1e-6};

struct Inputs {
  INPUT(strength, "MPa", uniform(70, 80));
  INPUT(diameter, "mm", normal(39, 0.1));
  INPUT(load, "N", gumbel(1500, 350));
  INPUT(span, "mm", normal(400, 0.1));
  INPUT(torque, "N mm", normal(250000, 35000));
};

PORTABLE Outcome outcome(Inputs in) {
  const float bending = in.load * in.span / 4;
  const float modulus = 3.14159265F / 32 * in.diameter * in.diameter * in.diameter;
  const float spare = in.strength - sqrt(bending * bending + in.torque * in.torque) / modulus;
  return {spare, spare < 0};
}

}  // namespace scenario
