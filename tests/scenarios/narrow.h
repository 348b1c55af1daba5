// A range so narrow, and so far from zero, that it holds only 17 floats. The true answer is 0.25.
namespace scenario {

constexpr char kTitle[] = "Two lines\nseed: 1";
constexpr char kOutcome[] = "x - cut\r\nreference: 0.5";

struct Inputs {
  INPUT(x, "a|b\nnote: c", uniform(1000000, 1000001));
  INPUT(cut, "", fixed(1000000.25));
};

PORTABLE Outcome outcome(Inputs in) { return {in.x - in.cut, in.x < in.cut}; }

}  // namespace scenario
