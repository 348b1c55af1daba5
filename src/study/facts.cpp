#include "facts.h"

#include <fstream>

#include "failure.h"

namespace mc {

Row readFacts(const std::string& runFolder) {
  std::ifstream file((runFolder + "/machine.txt").c_str());
  if (!file) fail("cannot read %s/machine.txt", runFolder.c_str());
  Row facts;
  for (std::string line; std::getline(file, line);) {
    const size_t colon = line.find(": ");
    if (colon == std::string::npos || !facts[line.substr(0, colon)].empty()) continue;
    facts.set(line.substr(0, colon), line.substr(colon + 2, line.find('\r') - (colon + 2)));
  }
  return facts;
}

Expectation expectationIn(const Row& facts) {
  const std::string& kind = facts["reference_kind"];
  const double probability = facts.number("reference");
  const double tolerance = facts.number("reference_tolerance");
  if (kind == "exact") return {Basis::Exact, probability, tolerance};
  if (kind == "stated") return {Basis::Stated, probability, tolerance};
  if (kind == "none") return {Basis::None, 0, 1};
  fail("machine.txt: reference_kind cannot be '%s'", kind.c_str());
}

std::string describeReference(const Row& facts) {
  switch (expectationIn(facts).basis) {
    case Basis::Exact:
      return "Exact value: " + facts["reference"];
    case Basis::Stated:
      return "Stated reference: " + facts["reference"];
    case Basis::None:
      return "There is no exact value or stated reference for these ranges to check it against.";
  }
  fail("no such basis");
}

}  // namespace mc
