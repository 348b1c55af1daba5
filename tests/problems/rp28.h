// RP28 of the OpenTURNS reliability benchmarks: either input must be about 5 deviations out.
namespace scenario {

constexpr char kTitle[] = "RP28";
constexpr char kOutcome[] = "margin";
constexpr Reference kReference = {1.4532947e-7, 1e-14};

struct Inputs {
  INPUT(x, "", normal(78064, 11710));
  INPUT(y, "", normal(0.0104, 0.00156));
};

PORTABLE Outcome outcome(Inputs in) {
  const float margin = in.x * in.y - 146.14F;
  return {margin, margin < 0};
}

}  // namespace scenario
