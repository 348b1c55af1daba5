#include "reference.h"

#include <algorithm>
#include <cmath>

#include "../util/text.h"

namespace mc {
namespace {

// A right result lies farther out about once in 16,000 runs.
constexpr double kRemarkableErrors = 4;

const char* referenceName(const Expectation& expected) {
  return expected.basis == Basis::Exact ? "exact value" : "stated reference";
}

// Of the probabilities that the reference allows, the one that is kindest to the count.
double nearestAllowed(const HitCount& count, double reference, double tolerance) {
  return std::min(std::max(count.proportion(), reference - tolerance), reference + tolerance);
}

double errorBeside(const HitCount& count, const Expectation& expected, const Accuracy& accuracy) {
  return count.standardErrorAt(nearestAllowed(count, expected.probability, accuracy.ofReference));
}

bool isFar(const HitCount& count, const Expectation& expected, const Accuracy& accuracy) {
  const double gap = std::fabs(count.proportion() - expected.probability) - accuracy.ofReference;
  return expected.basis != Basis::None &&
         gap > kRemarkableErrors * errorBeside(count, expected, accuracy);
}

}  // namespace

bool isPlausible(const HitCount& count, const Expectation& expected) {
  return count.couldComeFrom(nearestAllowed(count, expected.probability, expected.tolerance));
}

void requirePlausible(const HitCount& count, const Expectation& expected,
                      const std::string& subject) {
  if (isPlausible(count, expected)) return;
  fail("%s%" PRIu64 " hits in %" PRIu64
       " trials is a probability of %.9g, too far from the scenario's %s, %.9g, to be chance",
       subject.c_str(), count.hits(), count.trials(), count.proportion(), referenceName(expected),
       expected.probability);
}

void requireHostCount(uint64_t hits, uint64_t hostHits, uint64_t trials) {
  if (hits == hostHits) return;
  const uint64_t difference = hits > hostHits ? hits - hostHits : hostHits - hits;
  const char* cause =
      difference > 4 + trials / 10000
          ? ""
          : ". A difference in so few trials comes from rounding: the usual cause is a scenario "
            "that calls the platform's own maths (sinf, std::exp, powf) instead of the sin, exp "
            "and pow provided, or one built by hand without -fmad=false";
  fail("counted %" PRIu64 " hits where the host counts %" PRIu64 "%s", hits, hostHits, cause);
}

// A reference that is fine enough shows what the resolution did, so a bound would add nothing.
double shiftByInputs(const HitCount& count, const Expectation& expected, const Accuracy& accuracy) {
  const bool isConfirmed = expected.basis != Basis::None && !isFar(count, expected, accuracy) &&
                           accuracy.ofReference <= count.halfWidth();
  return isConfirmed ? 0 : accuracy.ofInputs;
}

Strings remarksOn(const HitCount& count, const Expectation& expected, const Accuracy& accuracy) {
  Strings remarks;
  if (isFar(count, expected, accuracy)) {
    remarks.push_back(format(
        "The result, %.9g, is %.2g from the scenario's %s, %.9g: more than 4 standard errors (of "
        "%.2g each).",
        count.proportion(), std::fabs(count.proportion() - expected.probability),
        referenceName(expected), expected.probability, errorBeside(count, expected, accuracy)));
  }
  if (count.allowance() > 0 && shiftByInputs(count, expected, accuracy) > count.allowance() / 10) {
    remarks.push_back(
        format("The inputs' resolution could move the probability by %.2g, so its interval is that "
               "much wider. %s",
               accuracy.ofInputs, accuracy.cause.c_str()));
  }
  return remarks;
}

std::string adviceOnAccidents(const std::string& example) {
  return (example.empty() ? "" : "One such trial has " + example + ". ") +
         "Look for a root or logarithm of a negative number, a division by 0, or a step that "
         "passes a float's limit of 3.4e38. If such a trial is meant, return Outcome::none() or a "
         "finite value for it.";
}

std::string adviceOnHiddenOverflow(double probability, const std::string& example) {
  return format(
      "A step of the formula passes a float's limit of 3.4e38 with a probability of about %.2g, "
      "and a later step hides it. One such trial has %s. Choose units that keep the numbers "
      "small: MPa, not Pa.",
      probability, example.c_str());
}

Strings remarksOnNoValue(const Row& facts) {
  if (facts.count("sampled_nan") == 0) return {};
  const HitCount count(facts.count("sampled_nan"), facts.count("sampled_trials"));
  return {
      "The share of trials whose value comes out as NaN is " + inWords(count.estimate()) +
      ". `make estimate` shows one of them. If that is meant, return Outcome::none() for them."};
}

std::string describeNoValue(const Row& facts) {
  if (facts.count("sampled_no_value") == 0) return "";
  const HitCount count(facts.count("sampled_no_value"), facts.count("sampled_trials"));
  return "No value: " + inWords(count.estimate()) + " of a sample of " + facts["sampled_trials"] +
         " trials\n";
}

Expectation expectationIn(const Row& facts) {
  const std::string& kind = facts["reference_kind"];
  if (kind == "none") return {Basis::None, 0, 1};
  if (kind != "exact" && kind != "stated") {
    fail("machine.txt: reference_kind cannot be '%s'", kind.c_str());
  }
  return {kind == "exact" ? Basis::Exact : Basis::Stated, facts.number("reference"),
          facts.number("reference_tolerance")};
}

// Format 1 recorded no accuracy, and so gets no remark on its inputs' resolution.
Accuracy accuracyIn(const Row& facts) {
  const bool recorded = !facts["reference_accuracy"].empty();
  return {facts.number(recorded ? "reference_accuracy" : "reference_tolerance"),
          facts.number("resolution"), facts["resolution_cause"]};
}

std::string describeReference(const Row& facts) {
  const Basis basis = expectationIn(facts).basis;
  if (!facts["counted_trials"].empty()) {
    const HitCount count(facts.count("counted_hits"), facts.count("counted_trials"));
    return "Counted reference: " + inWords(count.estimate()) + " from " + facts["counted_trials"] +
           " trials of ours";
  }
  if (basis == Basis::None) {
    return "There is no exact value or stated reference for these ranges to check it against.";
  }
  return (basis == Basis::Exact ? "Exact value: " : "Stated reference: ") + facts["reference"];
}

}  // namespace mc
