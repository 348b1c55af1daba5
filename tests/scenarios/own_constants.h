// lognormal and kStory are in the vocabulary too, where they mean something else.
namespace scenario {

PORTABLE float lognormal(float u, float spread) { return mc::exp(u * spread); }

constexpr char kTitle[] = "Constants of its own";
constexpr char kOutcome[] = "margin";

constexpr float power = 2.5F;
constexpr float kStory = 0;

struct Inputs {
  INPUT(x, "", uniform(0, 1));
  INPUT(y, "", uniform(0, 1));
};

PORTABLE Outcome outcome(Inputs in) {
  const float margin = power * in.x - lognormal(in.y, 0.5);
  return {margin, margin > kStory};
}

}  // namespace scenario
