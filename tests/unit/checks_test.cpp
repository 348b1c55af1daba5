#include "framework.h"

#include <cmath>
#include <string>

#include "../../src/scenario/reference.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

// The binomial probability of every count that the check would refuse.
double falseAlarmRate(uint64_t trials, double p) {
  const double n = static_cast<double>(trials);
  double rate = 0;
  for (uint64_t hits = 0; hits <= trials; ++hits) {
    if (isPlausible({hits, trials}, {Basis::Exact, p, 0})) continue;
    const double k = static_cast<double>(hits);
    rate += std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) +
                     k * std::log(p) + (n - k) * std::log1p(-p));
  }
  return rate;
}

std::string complaintAbout(uint64_t hits, uint64_t hostHits) {
  try {
    requireHostCount(hits, hostHits, 1 << 20);
  } catch (const std::exception& failure) {
    return failure.what();
  }
  return "";
}

}  // namespace

TEST_CASE("the check raises no false alarm on small samples or rare events") {
  for (const uint64_t trials : {1, 10, 1024, 65536}) {
    for (const double p : {1e-9, 1e-5, 0.001, 0.225, 0.5, 0.9999})
      CHECK(falseAlarmRate(trials, p) < 1e-9);
  }
}

TEST_CASE("the check refuses the other table, no hits, and a small bias in a large sample") {
  CHECK_NOTHROW(requirePlausible({235944, 1048576}, expectation()));
  CHECK_THROWS(requirePlausible({305070, 1048576}, expectation()));
  CHECK_THROWS(requirePlausible({0, 1024}, expectation()));
  CHECK_THROWS(requirePlausible({2250170000000, 10000000000000}, expectation()));
  CHECK(isPlausible({0, 1024}, {Basis::None, 0, 1}));
  CHECK(isPlausible({1024, 1024}, {Basis::None, 0, 1}));
}

TEST_CASE("only a count that is a few off is put down to the platform's maths") {
  CHECK(complaintAbout(5000, 5000).empty());
  CHECK(complaintAbout(5001, 5000).find("platform's own maths") != std::string::npos);
  CHECK(complaintAbout(0, 5000) == "counted 0 hits where the host counts 5000");
}
