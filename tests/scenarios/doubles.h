// Written for the first release. Its exact value, 1/2, magnifies any rounding of these to a float.
namespace scenario {

constexpr char kTitle[] = "An exact value in double precision";
constexpr char kOutcome[] = "x";

inline double exactProbability(DistributionOf distributionOf) {
  const double one = distributionOf("x").second;
  const double zero = (4 * atan(one) - acos(-1)) + (2 * atan2(one, 0) - 3.141592653589793) +
                      (6 * asin(one / 2) - 3.141592653589793) + (pow(one / 3, 2) - 1.0 / 9);
  return 0.5 + 1e3 * zero;
}

struct Inputs {
  INPUT(x, "", uniform(0, 1));
};

PORTABLE Outcome outcome(Inputs in) { return {in.x, pow(in.x, 2.0) + pow(in.x * 0, 2) > 0.25F}; }

}  // namespace scenario
