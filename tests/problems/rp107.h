// RP107 of the OpenTURNS reliability benchmarks: a rare event with no one input far out.
namespace scenario {

constexpr char kTitle[] = "RP107";
constexpr char kOutcome[] = "margin";
constexpr Reference kReference = {2.8665157e-7, 1e-14};

struct Inputs {
  INPUTS(z, 10, "", normal(0, 1));
};

PORTABLE Outcome outcome(Inputs in) {
  float margin = 5 * sqrt(10);
  for (const float z : in.z) margin -= z;
  return {margin, margin < 0};
}

}  // namespace scenario
