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

// For the `filtered` kernel, which knows each input only to within its `error`. The margin is that
// of `outcome`, so if you change that, change this too, or delete it.
PORTABLE Margin roughMargin(Inputs in, Inputs error) {
  const float side = in.ty.lowest < 0 && in.ty < 0 ? -1 : 1;
  const float vy = in.sv * sinDeg(in.theta);
  const float miss = fma(fma(in.sv, cosDeg(in.theta), -in.txv), in.ty, -in.tx * vy);
  const float reach = in.halflen.lowest < 0 ? max(in.halflen, 0) : in.halflen;

  // Each error times the steepest that the margin gets along that input, and then the rounding.
  const float speed = in.sv.largest();
  const float closing = speed + in.txv.largest();
  const float across = in.ty.largest();
  const float along = in.tx.largest() + in.halflen.largest();
  const float distance = sqrt(across * across + along * along);
  const float bound = speed * (error.tx + error.halflen) + across * error.txv + closing * error.ty +
                      distance * (error.sv + speed * error.theta * kPi / 180) +
                      2e-6F * (closing * across + speed * along);

  // No slope holds where the truck may be on either side, or sinDeg has lost its accuracy.
  const bool mayJump = (in.ty.lowest < 0 && abs(in.ty) <= error.ty) || !in.theta.staysWithin(1e9F);
  return {mayJump ? 0 : fma(-side * reach, vy, abs(miss)), bound};
}

constexpr char kStory[] =
    "A child throws a snowball at speed sv and angle theta towards a road that lies ty away. A "
    "truck on that road starts at tx, moves at speed txv and reaches halflen to each side of its "
    "centre. A trial is a hit if the truck is there when the snowball crosses the road.";

}  // namespace scenario
