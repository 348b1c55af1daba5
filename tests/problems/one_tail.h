// One input, 5 deviations out. PROJECT1=1 goes to 5.2, beyond the outermost stratum's midpoint.
namespace scenario {

constexpr char kTitle[] = "A normal value above a limit";
constexpr char kOutcome[] = "margin";
constexpr Reference kReference = {2.8665157e-7, 1e-14};
constexpr Reference kProject1Reference = {9.964e-8, 1e-11};

struct Inputs {
  INPUT(z, "", normal(0, 1));
  INPUT(limit, "", fixed(5), fixed(5.2));
};

PORTABLE Outcome outcome(Inputs in) {
  const float margin = in.limit - in.z;
  return {margin, margin < 0};
}

}  // namespace scenario
