#include "framework.h"

#include <cmath>
#include <numeric>

#include "../../src/scenario/draw.h"
#include "../../src/scenario/reference.h"
#include "../../src/scenario/resolution.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

constexpr double kCell = 1.0 / (1 << 21);
constexpr Expectation kNoReference = {Basis::None, 0, 1};

std::vector<ScenarioInput> xAndY(Distribution x, Distribution y) {
  return {{"x", "", x, false, 1, 0}, {"y", "", y, false, 1, 1}};
}

Resolution ofXBelowY(Distribution x, Distribution y) {
  return probeResolution(xAndY(x, y), [](const float* in) { return in[0] < in[1]; });
}

Strings remarksAfterAllowing(HitCount count, const Expectation& expected,
                             const Accuracy& accuracy) {
  count.allowFor(shiftByInputs(count, expected, accuracy));
  return remarksOn(count, expected, accuracy);
}

std::string remarksAbout(uint64_t hits, uint64_t trials, const Expectation& expected,
                         const Resolution& resolution) {
  std::string all;
  const Accuracy accuracy = {0, resolution.shift, resolution.cause};
  for (const std::string& remark : remarksAfterAllowing({hits, trials}, expected, accuracy))
    all += remark;
  return all;
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("an event within the first stratum is put down to that input's steps") {
  const Resolution found = ofXBelowY(distributions::uniform(0, 1), distributions::fixed(2e-7));
  CHECK(found.atEdges >= 2e-7);
  CHECK(found.atEdges < kCell);
  CHECK(has(remarksAbout(0, 2000000000, kNoReference, found), "The input 'x' is drawn in 2^21"));
  CHECK(remarksAbout(0, 100000, kNoReference, found).empty());
}

TEST_CASE("a narrow range far from zero is put down to a float's spacing") {
  const Resolution found =
      ofXBelowY(distributions::uniform(1000000, 1000001), distributions::fixed(1000000.25));
  CHECK(found.atEdges >= 0.25 - 0.21875);
  CHECK(found.atEdges < 0.1);
  const std::string remarks = remarksAbout(218750, 1000000, kNoReference, found);
  CHECK(has(remarks, "a float holds the input 'x' only in steps of 0.062"));
  CHECK(has(remarks, "nearer origin"));
  CHECK(ofXBelowY(distributions::uniform(0, 1), distributions::fixed(0.25)).atEdges < kCell);
}

TEST_CASE("the input to attribution is the coarse one, and only if the hit rests on it") {
  const auto inputs = xAndY(distributions::uniform(0, 1), distributions::normal(1e6, 1));
  const Resolution both =
      probeResolution(inputs, [](const float* in) { return in[0] < in[1] - 1e6F; });
  CHECK(has(both.cause, "a float holds the input 'y'"));
  CHECK(probeResolution(inputs, [](const float* in) { return in[0] < 0.5F; }).shift < kCell);
}

TEST_CASE("every element of an array adds its own uncertainty") {
  const auto anyBelow = [](const float* in) {
    return in[0] < 1e-3F || in[1] < 1e-3F || in[2] < 1e-3F;
  };
  const double ofThree =
      probeResolution({{"x", "", distributions::uniform(0, 1), true, 3, 0}}, anyBelow).atEdges;
  CHECK(ofThree / ofXBelowY(distributions::uniform(0, 1), distributions::fixed(1e-3)).atEdges ==
        doctest::Approx(3).epsilon(0.02));
}

TEST_CASE("a rare event's edges are found, and weighed by how rare they are") {
  const Resolution corner =
      probeResolution(xAndY(distributions::uniform(0, 1), distributions::uniform(0, 1)),
                      [](const float* in) { return in[0] < 1e-6F && in[1] < 1e-4F; });
  CHECK(corner.shift > 0.1 * kCell * 1e-4);
  CHECK(corner.shift < 2 * kCell * 1e-4);
  CHECK(corner.cause.find("The input 'x'") == 0);

  const auto ofSum = [](Distribution each, float sign, float limit) {
    return probeResolution({{"z", "", each, true, 20, 0}},
                           [=](const float* in) {
                             return sign * std::accumulate(in, in + 20, 0.0F) > sign * limit;
                           })
        .shift;
  };
  CHECK(ofSum(distributions::normal(0, 1), 1, 27) < 1e-11);    // a probability of 8e-10
  CHECK(ofSum(distributions::exponential(1), -1, 4) < 1e-11);  // 1e-8
}

TEST_CASE("a hit too narrow to find is warned of, but widens no allowance") {
  const Resolution found =
      probeResolution(xAndY(distributions::uniform(0, 1), distributions::fixed(0.3)),
                      [](const float* in) { return std::fabs(in[0] - in[1]) < 5e-8F; });
  CHECK(found.atEdges == 0);
  CHECK(has(remarksAbout(0, 2000000000, kNoReference, found), "The input 'x'"));
}

TEST_CASE("0 hits where 86 were expected fails, since a tail is resolved finely") {
  const Resolution found = ofXBelowY(distributions::normal(0, 1), distributions::fixed(-5));
  CHECK(found.atEdges > 0);
  CHECK(found.atEdges < 1e-10);
  const Expectation expected = {Basis::Stated, 2.8665e-7, found.atEdges};
  CHECK_THROWS(requirePlausible({0, 300000000}, expected));
  CHECK_NOTHROW(requirePlausible({86, 300000000}, expected));
  CHECK(remarksAbout(286650, 1000000000000, kNoReference, found).empty());
}

TEST_CASE("a result more than 4 standard errors from its reference is remarked on") {
  const Expectation half = {Basis::Exact, 0.5, 0};
  const Resolution fine = {0, 0, ""};
  CHECK(remarksAbout(501999, 1000000, half, fine).empty());
  CHECK(has(remarksAbout(502001, 1000000, half, fine), "more than 4 standard errors"));
  CHECK(has(remarksAbout(497999, 1000000, half, fine), "exact value, 0.5"));
  CHECK(has(remarksAbout(0, 1000000, {Basis::Stated, 17e-6, 0}, fine), "stated reference"));
  CHECK(remarksOn({502001, 1000000}, half, {0.001, 0, ""}).empty());

  // Two replicates 0.001 apart have a standard error of 0.0005.
  CHECK(remarksOn({{501400, 502400}, 2000000}, half, {0, 0, ""}).empty());
  CHECK(remarksOn({{501600, 502600}, 2000000}, half, {0, 0, ""}).size() == 1);
}

TEST_CASE("a reference that bears the result out leaves nothing to say of the resolution") {
  const double exact = expectation().probability;
  const double trials = 6.7e13;  // for a half-width of 1e-7
  const auto at = [=](double p) {
    return HitCount(static_cast<uint64_t>(p * trials), static_cast<uint64_t>(trials));
  };
  const Accuracy coarse = {0, 1e-6, ""};
  CHECK(remarksAfterAllowing(at(exact + 1e-7), expectation(), coarse).empty());
  CHECK(remarksAfterAllowing(at(exact + 3e-7), expectation(), coarse).size() == 2);
  CHECK(remarksAfterAllowing(at(exact), kNoReference, coarse).size() == 1);
  CHECK(remarksAfterAllowing(at(exact), {Basis::Stated, 0.225, 3e-4}, {3e-4, 1e-6, ""}).size() ==
        1);
}

TEST_CASE("errors at edges that move cancel, unless the edges keep step with the strata") {
  CHECK(accuracy().ofInputs < 2e-8);
  const Distribution unit = distributions::uniform(0, 1);
  CHECK(ofXBelowY(unit, distributions::uniform(0.1234567, 0.8642)).shift < kCell / 8);
  CHECK(ofXBelowY(unit, unit).shift > kCell / 2);  // ties take that much
}

TEST_CASE(
    "a run's facts give its accuracy back, and an older run's give no uncertainty of its inputs") {
  const Accuracy recorded = accuracyIn({{"reference_tolerance", "0.000301"},
                                        {"reference_accuracy", "0.0003"},
                                        {"resolution", "1e-06"},
                                        {"resolution_cause", "Why."}});
  CHECK(recorded.ofReference == 0.0003);
  CHECK(recorded.ofInputs == 1e-6);
  CHECK(recorded.cause == "Why.");
  CHECK(accuracyIn({{"reference_tolerance", "0.000301"}}).ofReference == 0.000301);
  CHECK(accuracyIn({{"reference_tolerance", "0.000301"}}).ofInputs == 0);
}
