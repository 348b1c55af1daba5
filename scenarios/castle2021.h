// castle.h with the ranges of 2021. A scenario is one file, so the formula stands here too.
namespace scenario {

constexpr char kTitle[] = "A cannonball fired at a castle on a cliff (2021)";
constexpr char kOutcome[] = "overshoot on the upper deck (m)";
constexpr Reference kReference = {0.1002, 0.0003};
constexpr Reference kProject1Reference = {0.0657, 0.0003};

struct Inputs {
  INPUT(g, "m", uniform(20, 30));                             // from the cannon to the cliff
  INPUT(h, "m", uniform(10, 40), uniform(10, 20));            // the cliff's height
  INPUT(d, "m", uniform(10, 20));                             // from its edge to the castle
  INPUT(v, "m/s", uniform(30, 50), uniform(10, 30));          // the ball's speed
  INPUT(theta, "degrees", uniform(70, 80), uniform(30, 70));  // its elevation
};

PORTABLE Outcome outcome(Inputs in) {
  const float gravity = 9.8F;
  const float vx = in.v * cosDeg(in.theta);
  const float vy = in.v * sinDeg(in.theta);
  if (2 * vx * vy <= gravity * in.g) return Outcome::none();  // falls short of the cliff

  const float atCliff = in.g / vx;
  if ((vy - gravity / 2 * atCliff) * atCliff <= in.h) return Outcome::none();  // hits its face

  const float landing = (vy + sqrt(vy * vy - 2 * gravity * in.h)) * (1 / gravity);
  const float overshoot = vx * landing - in.g - in.d;
  return {overshoot, abs(overshoot) <= 5};
}

constexpr char kStory[] =
    "A cannon fires a ball at speed v and elevation theta towards a cliff that is g away and h "
    "high. A castle stands d back from the edge. A trial is a hit if the ball clears the cliff and "
    "lands within 5 m of the castle.";

}  // namespace scenario
