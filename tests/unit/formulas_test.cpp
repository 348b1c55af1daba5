// scripts/view/formulas.awk repeats a few formulas for machines with no compiler.
#include "framework.h"

#include "../../src/scenario/reference.h"
#include "../../src/util/files.h"
#include "../../src/util/process.h"
#include "../../src/util/text.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

double inAwk(const std::string& expression) {
  const std::string program = "BEGIN { printf \"%.17g\", " + expression + " }\n";
  const Finished awk = runToEnd({{"awk", program + readFile("scripts/view/formulas.awk")}, {}, ""});
  return parseReal("awk", awk.output);
}

}  // namespace

TEST_CASE("awk's Wilson interval is the C++'s") {
  for (const uint64_t trials : {1, 1000, 1 << 30}) {
    for (const double p : {0.0, 1e-4, 0.225, 1.0}) {
      const auto end = [&](int side) {
        return inAwk(format("wilson_end(%g, %" PRIu64 ", %d)", p, trials, side));
      };
      CHECK(end(-1) == doctest::Approx(wilsonInterval(p, trials).low).epsilon(1e-12));
      CHECK(end(1) == doctest::Approx(wilsonInterval(p, trials).high).epsilon(1e-12));
    }
  }
}

TEST_CASE("awk's test of a count turns at the same hit as the C++'s") {
  for (const uint64_t trials : {1024, 1 << 20}) {
    uint64_t hits = trials / 4;
    while (isPlausible({hits + 1, trials}, {Basis::Stated, 0.25, 0.001})) ++hits;
    const auto passes = [&](uint64_t count) {
      return inAwk(format("is_plausible(%" PRIu64 " / %" PRIu64 ", %" PRIu64 ", 0.25, 0.001)",
                          count, trials, trials));
    };
    CHECK(passes(hits) == 1);
    CHECK(passes(hits + 1) == 0);
  }
}
