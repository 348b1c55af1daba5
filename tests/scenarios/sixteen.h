// The most inputs, of every distribution, through every function.
namespace scenario {

constexpr char kTitle[] = "Sixteen inputs";
constexpr char kOutcome[] = "sum";

struct Inputs {
  INPUT(a, "", uniform(0.1, 1));
  INPUT(b, "", uniform(0.1, 1));
  INPUT(c, "", uniform(0.1, 1));
  INPUT(d, "", uniform(0.1, 1));
  INPUT(e, "", uniform(0.1, 1));
  INPUT(f, "", uniform(0.1, 1));
  INPUT(g, "", uniform(0.1, 1));
  INPUT(h, "", normal(0, 1));
  INPUT(i, "", normal(0, 1));
  INPUT(j, "", normal(0, 1));
  INPUT(k, "", normal(0, 1));
  INPUT(l, "", normal(0, 1));
  INPUT(m, "", normal(0, 1));
  INPUT(n, "", normal(0, 1));
  INPUT(o, "=1+1, \"m\"", uniform(-1000, 1000));
  INPUT(p, "", fixed(0.3));
};

// The square root is NaN for a third of the trials. A sweep counts them as misses on any processor.
PORTABLE Outcome outcome(Inputs in) {
  const float sum = sin(in.a * 50) * cos(in.b) + tan(in.c) * log(in.d) + exp(in.e) * in.f - in.g +
                    in.h * in.i + in.j * in.k + in.l * in.m + sqrt(in.n + 0.43F) + sinDeg(in.o) +
                    cosDeg(in.o) * tanDeg(in.p);
  return {sum, sum <= 1};
}

}  // namespace scenario
