#include "framework.h"

#include <cstdio>
#include <string>

#include "../../src/study/checks.h"
#include "../../src/study/driver.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

// The binomial probability of every count that the check would refuse.
double falseAlarmRate(uint64_t trials, double p) {
  const double n = static_cast<double>(trials);
  double rate = 0;
  for (uint64_t hits = 0; hits <= trials; ++hits) {
    if (isPlausible(hits, trials, {Basis::Exact, p, 0})) continue;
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
  CHECK_NOTHROW(requirePlausible(235944, 1048576));
  CHECK_THROWS(requirePlausible(305070, 1048576));
  CHECK_THROWS(requirePlausible(0, 1024));
  CHECK_THROWS(requirePlausible(2250170000000, 10000000000000));
  CHECK(isPlausible(0, 1024, {Basis::None, 0, 1}));
  CHECK(isPlausible(1024, 1024, {Basis::None, 0, 1}));
}

TEST_CASE("only a count that is a few off is put down to the platform's maths") {
  CHECK(complaintAbout(5000, 5000).empty());
  CHECK(complaintAbout(5001, 5000).find("platform's own maths") != std::string::npos);
  CHECK(complaintAbout(0, 5000) == "counted 0 hits where the host counts 5000");
}

TEST_CASE("a count that changes between launches is refused") {
  SteadyCount count;
  count.record(0);
  count.record(0);
  CHECK_THROWS(count.record(1));
}

TEST_CASE("a wrong count fails its kernel, and the next is still measured") {
  Options options;
  options.kernels = {Kernel::Classic, Kernel::Tuned};
  int measured = 0;
  const auto wrong = [&](Kernel /*kernel*/) -> Result {
    ++measured;
    return {};
  };
  std::fputs("Two counts that are wrong on purpose:\n", stderr);
  CHECK(reportKernels(options, wrong, [] { return uint64_t{235944}; }) != 0);
  CHECK(measured == 2);
}

TEST_CASE("a timing is the median, with the quartiles' distance as its spread") {
  const Timing timing = summarise({100, 2, 4, 3, 1});
  CHECK(timing.seconds == 3);
  CHECK(timing.spread == doctest::Approx(2.0 / 3));
  CHECK(summarise({1, 2}).seconds == 1.5);
  CHECK(sampleRepeatedly([] { return 1e-6; }).samples == 51);
  CHECK(sampleRepeatedly([] { return 10.0; }).samples == 3);
}

TEST_CASE("a result prints as a row and as the course's line") {
  Result result;
  result.blockSize = 128;
  result.trials = (uint64_t{1} << 32) + 1024;
  result.seed = 7;
  result.hits = result.trials / 4;
  result.timing = {2, 0.01, 3};
  CHECK(csvRow(result) ==
        "snowball,cuda,classic,128,,4294968320,7,1073742080,0.25,2147.4842,0.0100,3,,,,60.1296,,,"
        "measured");
  CHECK(courseLine(result) ==
        "Number of Trials = 4294968320, Blocksize =      128, MegaTrials/Second =  2147.4842, "
        "Probability =  25.00%");
}
