// A golf ball rolls down a ramp, leaves it horizontally and flies towards a hole.
namespace scenario {

constexpr char kTitle[] = "A golf ball rolled off a ramp at a hole";
constexpr char kOutcome[] = "overshoot (ft)";
constexpr Reference kReference = {0.8380, 0.0003};
constexpr Reference kProject1Reference = {0.5699, 0.0003};

struct Inputs {
  INPUT(beforey, "ft", uniform(65, 75), uniform(75, 85));  // the height it starts from
  INPUT(aftery, "ft", uniform(9, 11), uniform(19, 21));    // the height it leaves the ramp at
  INPUT(distx, "ft", uniform(45, 55), uniform(65, 75));    // from the ramp to the hole
  INPUT(radius, "ft", fixed(5), fixed(3));                 // the hole's
};

PORTABLE Outcome outcome(Inputs in) {
  const float overshoot = 2 * sqrt(in.aftery * (in.beforey - in.aftery)) - in.distx;
  return {overshoot, abs(overshoot) <= in.radius};
}

constexpr char kStory[] =
    "A golf ball starts at height beforey, rolls down a ramp and leaves it horizontally at height "
    "aftery. The hole is distx from the end of the ramp. A trial is a hit if the ball lands within "
    "the radius of the hole.";

}  // namespace scenario
