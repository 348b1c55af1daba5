// A child at the origin throws a snowball at a truck that drives past, parallel to the x axis.
#include "snowball_exact.h"

namespace scenario {

constexpr char kTitle[] = "A snowball thrown at a passing truck";
constexpr char kOutcome[] = "miss distance (ft)";
constexpr Reference kReference = {0.225014207, 1e-9};
constexpr Reference kProject1Reference = {0.290937441, 1e-9};

struct Inputs {
  INPUT(tx, "ft", uniform(-10, 10));                          // the truck's starting x
  INPUT(txv, "ft/s", uniform(15, 35), uniform(10, 30));       // its velocity
  INPUT(ty, "ft", uniform(40, 50), uniform(45, 55));          // its y
  INPUT(sv, "ft/s", uniform(5, 30), uniform(10, 30));         // the snowball's speed
  INPUT(theta, "degrees", uniform(10, 70), uniform(10, 90));  // its direction
  INPUT(halflen, "ft", uniform(15, 30), fixed(20));           // half the truck's length
};

// The ball reaches the truck's line at t = ty / vy, and is then (vx - txv) t - tx from its centre.
PORTABLE Outcome outcome(Inputs in) {
  const float side = in.ty.lowest < 0 && in.ty < 0 ? -1 : 1;  // mirror a truck behind the child
  const float vy = side * in.sv * sinDeg(in.theta);
  const float gaining = fma(in.sv, cosDeg(in.theta), -in.txv);
  return Outcome::ratioWithin(fma(gaining, side * in.ty, -in.tx * vy), vy, in.halflen);
}

constexpr char kStory[] =
    "A child throws a snowball at speed sv and angle theta towards a road that lies ty away. A "
    "truck on that road starts at tx, moves at speed txv and reaches halflen to each side of its "
    "centre. A trial is a hit if the truck is there when the snowball crosses the road.";

}  // namespace scenario
