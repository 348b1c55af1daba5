// The laser of 2019, whose beam always leaves at 45 degrees. That year had only Project #1's
// ranges.
namespace scenario {

constexpr char kTitle[] = "A laser beam at 45 degrees bounced off a circle";
constexpr char kOutcome[] = "upward part of the reflected beam";
constexpr Reference kReference = {0.1903, 0.0003};
constexpr Reference kProject1Reference = kReference;

struct Inputs {
  INPUT(xc, "", uniform(-1, 1), uniform(-1, 1));  // the circle's centre
  INPUT(yc, "", uniform(0, 2));
  INPUT(r, "", uniform(0.5, 2));  // its radius
};

PORTABLE Outcome outcome(Inputs in) {
  const float rootHalf = 0.70710678F;
  const float along = (in.xc + in.yc) * rootHalf;
  const float across = (in.yc - in.xc) * rootHalf;
  const float halfChordSquared = in.r * in.r - across * across;
  if (halfChordSquared < 0) return Outcome::none();  // passes the circle

  const float halfChord = sqrt(halfChordSquared);
  if (along < halfChord) return Outcome::none();  // starts inside it, or beyond it

  const float upward = rootHalf * (1 - 2 * halfChord * (halfChord + across) / (in.r * in.r));
  return {upward, upward < 0};
}

constexpr char kStory[] =
    "A beam leaves the origin at 45 degrees above the x axis, towards a circle of radius r at (xc, "
    "yc). A trial is a hit if the beam starts outside the circle, meets it, and is reflected "
    "downward.";

}  // namespace scenario
