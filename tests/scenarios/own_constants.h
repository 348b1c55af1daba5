// Written for the first release. Each of these would clash with a name that is offered now.
PORTABLE float lognormal(float u, float spread) { return mc::exp(u * spread); }

namespace scenario {

constexpr char kTitle[] = "Constants of its own";
constexpr char kOutcome[] = "margin";

constexpr float pow = 2.5F;
constexpr float kStory = 0;

struct Inputs {
  INPUT(x, "", uniform(0, 1));
  INPUT(y, "", uniform(0, 1));
};

PORTABLE Outcome outcome(Inputs in) {
  const float margin = pow * in.x - lognormal(in.y, 0.5);
  return {margin, margin > kStory};
}

}  // namespace scenario
