// RP54 of the OpenTURNS reliability benchmarks: an array.
namespace scenario {

constexpr char kTitle[] = "RP54";
constexpr char kOutcome[] = "margin";
constexpr Reference kReference = {9.9060307e-4, 1e-11};

struct Inputs {
  INPUTS(x, 20, "", exponential(1));
};

PORTABLE Outcome outcome(Inputs in) {
  float margin = -8.951F;
  for (const float x : in.x) margin += x;
  return {margin, margin < 0};
}

}  // namespace scenario
