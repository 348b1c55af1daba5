// RP22 of the OpenTURNS reliability benchmarks: a curved edge.
namespace scenario {

constexpr char kTitle[] = "RP22";
constexpr char kOutcome[] = "margin";
constexpr Reference kReference = {4.2073055e-3, 1e-10};

struct Inputs {
  INPUT(x, "", normal(0, 1));
  INPUT(y, "", normal(0, 1));
};

PORTABLE Outcome outcome(Inputs in) {
  const float margin = 2.5F - (in.x + in.y) / sqrt(2) + 0.1F * pow(in.x - in.y, 2);
  return {margin, margin < 0};
}

}  // namespace scenario
