// A laser beam leaves the origin, and may bounce off a circle onto a plate along the x axis.
namespace scenario {

constexpr char kTitle[] = "A laser beam bounced off a circle";
constexpr char kOutcome[] = "upward part of the reflected beam";
constexpr Reference kReference = {0.4202, 0.0003};
constexpr Reference kProject1Reference = {0.1311, 0.0003};

struct Inputs {
  INPUT(xc, "", uniform(0, 2), uniform(-1, 1));  // the circle's centre
  INPUT(yc, "", uniform(0, 2));
  INPUT(r, "", uniform(0.5, 2));       // its radius
  INPUT(angle, "degrees", fixed(30));  // the beam's, above the x axis
};

PORTABLE Outcome outcome(Inputs in) {
  const float dx = cosDeg(in.angle);
  const float dy = sinDeg(in.angle);
  const float along = in.xc * dx + in.yc * dy;
  const float across = in.yc * dx - in.xc * dy;
  const float halfChordSquared = in.r * in.r - across * across;
  if (halfChordSquared < 0) return Outcome::none();  // passes the circle

  const float halfChord = sqrt(halfChordSquared);
  if (along < halfChord) return Outcome::none();  // starts inside it, or beyond it

  const float upward = dy - 2 * halfChord * (halfChord * dy + across * dx) / (in.r * in.r);
  return {upward, upward < 0};
}

constexpr char kStory[] =
    "A beam leaves the origin at an angle above the x axis, towards a circle of radius r at (xc, "
    "yc). A trial is a hit if the beam starts outside the circle, meets it, and is reflected "
    "downward.";

}  // namespace scenario
