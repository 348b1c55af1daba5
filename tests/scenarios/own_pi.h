// Each of these names is in the vocabulary too, where it means something else.
namespace scenario {

constexpr double kPi = 3;
PORTABLE float normalCdf(float z) { return z / 10; }

constexpr char kTitle[] = "Names of its own, beside a later distribution";
constexpr char kOutcome[] = "margin";

constexpr float kCorrelations[] = {0.25F, 0.5F};
constexpr int integers = 2;

PORTABLE float min(float a, float b, float c, float d) { return a + b + c + d; }

struct Inputs {
  INPUT(x, "", lognormal(1, 0));
};

PORTABLE Outcome outcome(Inputs in) { return {in.x, true}; }

inline double exactProbability(DistributionOf /*distributionOf*/) {
  const Value one = {1, 1, 1};
  return (kPi + normalCdf(one) + min(one, one, one, one) + integers + kCorrelations[1]) / 100;
}

}  // namespace scenario
