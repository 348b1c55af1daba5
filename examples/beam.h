// The chance of a failure, from two inputs that are not uniform: the axial beam of the OpenTURNS
// benchmarks.
//
//   make estimate SCENARIO=examples/beam.h TOLERANCE=0.1%
namespace scenario {

constexpr char kTitle[] = "A beam pulled beyond its strength";
constexpr char kStory[] =
    "A round beam, 20 mm across, carries a force along its axis. Both the force and the strength "
    "of the steel vary. A trial is a hit if the stress is above the strength.";
constexpr char kOutcome[] = "strength to spare (MPa)";
constexpr Reference kReference = {2.9198195e-2, 1e-9};

struct Inputs {
  INPUT(strength, "MPa", lognormal(300, 30));
  INPUT(force, "N", normal(75000, 5000));
};

PORTABLE Outcome outcome(Inputs in) {
  const float area = 100 * 3.14159265F;  // square millimetres
  const float spare = in.strength - in.force / area;
  return {spare, spare < 0};
}

}  // namespace scenario
