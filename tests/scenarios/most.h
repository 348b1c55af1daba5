// The most inputs that a scenario may have, of every distribution, through the newer functions.
namespace scenario {

constexpr char kTitle[] = "128 inputs";
constexpr char kOutcome[] = "sum";

struct Inputs {
  INPUT(a, "", lognormal(2, 1));
  INPUTS(held, 3, "", fixed(0.25));
  INPUT(b, "", gumbel(1, 0.5));
  INPUTS(many, 100, "", uniform(-1, 1));
  INPUT(c, "", triangular(-1, 0.5, 1));
  INPUT(d, "", weibull(1.5, 2));
  INPUT(e, "", truncated(normal(0, 1), -1, 1));
  INPUTS(waits, 20, "", exponential(0.1));
};

PORTABLE Outcome outcome(Inputs in) {
  float sum = pow(in.a, in.held[2]) + atan2(in.b, in.c) + floor(in.d) + asin(in.e) + acos(in.c);
  for (const float one : in.many) sum += one;
  for (const float wait : in.waits) sum -= wait;
  return {sum, atan(sum) > 1};
}

}  // namespace scenario
