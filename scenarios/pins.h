// A plate with three holes, each drilled a little off, must fit over three pins.
namespace scenario {

constexpr char kTitle[] = "A drilled plate fitted over three pins";
constexpr char kOutcome[] = "clearance at the tightest pin";
constexpr Reference kReference = {0.7472, 0.0003};
constexpr Reference kProject1Reference = {0.2687, 0.0003};

struct Inputs {
  INPUT(ax, "", uniform(2.7, 3.1));  // each hole's centre and radius
  INPUT(ay, "", uniform(3.9, 4.3));
  INPUT(ar, "", uniform(2.1, 2.7), uniform(2.0, 2.4));
  INPUT(bx, "", uniform(4.0, 4.2));
  INPUT(by, "", uniform(4.8, 5.0));
  INPUT(br, "", uniform(2.1, 2.7), uniform(2.0, 2.4));
  INPUT(cx, "", uniform(4.9, 5.1));
  INPUT(cy, "", uniform(3.95, 4.05));
  INPUT(cr, "", uniform(2.1, 2.7), uniform(2.0, 2.4));
};

// The room left by a hole whose centre is (dx, dy) from its pin's. Pins have a radius of 2.
PORTABLE float clearance(float dx, float dy, float holeRadius) {
  return holeRadius - 2 - sqrt(dx * dx + dy * dy);
}

PORTABLE Outcome outcome(Inputs in) {
  const float a = clearance(in.ax - 3, in.ay - 4, in.ar);
  const float b = clearance(in.bx - 4, in.by - 5, in.br);
  const float c = clearance(in.cx - 5, in.cy - 4, in.cr);
  const float tightest = min(a, min(b, c));
  return {tightest, tightest >= 0};
}

constexpr char kStory[] =
    "A plate has three holes, a, b and c, each drilled with its own centre (x, y) and radius r. It "
    "must drop over three pins of radius 2, at (3, 4), (4, 5) and (5, 4). A trial is a hit if all "
    "three holes clear their pins.";

}  // namespace scenario
