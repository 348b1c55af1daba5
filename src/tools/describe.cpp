// Prints what the build fixed: the scenario, the ranges in force and the probability to expect.
//
//   describe                  as lines of machine.txt
//   describe sample           likewise, how many of the first trials have no value
//   describe inputs           how many a trial has
//   describe catalogue        as a row of scenarios/catalogue.csv, under its heading
//   describe distributions    what an input may be, as scenarios/distributions.txt
#include <map>

#include "../../params.h"
#include "../scenario/description.h"
#include "../scenario/draws.h"
#include "../scenario/overflow.h"
#include "../timing/traffic.h"
#include "../util/parallel.h"
#include "../util/table.h"
#include "../util/text.h"

namespace mc {
namespace {

// Before version 5, GCC leaves the CPU's kernels as scalar code.
#if defined(__clang__) || __GNUC__ >= 5
constexpr bool kCompilerVectorises = true;
#else
constexpr bool kCompilerVectorises = false;
#endif

void printFact(const std::string& key, const std::string& value) {
  if (!value.empty()) printLine(key + ": " + plainText(value));
}

void printInputs() {
  const auto rangeOf = [](const ScenarioInput& input) {
    return input.name + ('=' + textOf(input.distribution));
  };
  printFact("ranges", join(mapped(scenarioInputs(), rangeOf), " "));
  for (const ScenarioInput& input : scenarioInputs()) {
    printFact("input", input.nameAt(input.count) + "|" + plainText(input.unit, '|') + "|" +
                           plainText(textOf(input.distribution), '|'));
  }
}

// In the notation of CORRELATIONS.
void printCorrelations() {
  Strings inForce;
  Strings unused;
  for (const ScenarioCorrelation& pair : scenarioCorrelations()) {
    (pair.hasFixedInput ? unused : inForce)
        .push_back(format("%s:%s=", pair.first, pair.second) + exactText(pair.rank));
  }
  printFact("correlations", inForce.empty() ? "none" : join(inForce, " "));
  printFact("unused_correlations", join(unused, " "));
}

Row referenceFacts() {
  const std::map<Basis, std::string> kinds = {
      {Basis::Exact, "exact"}, {Basis::Stated, "stated"}, {Basis::None, "none"}};
  const Expectation& expected = expectation();
  Row facts = {{"reference_kind", kinds.at(expected.basis)}};
  if (expected.basis != Basis::None) {
    facts.set({{"reference", format("%.9g", expected.probability)},
               {"reference_tolerance", format("%.3g", expected.tolerance)},
               {"reference_accuracy", format("%.3g", accuracy().ofReference)}});
  }
  return facts;
}

void printHiddenOverflow() {
  const HiddenOverflow found = findHiddenOverflow(scenarioInputs(), scenarioValueAt);
  if (found.example.empty()) return;
  printFact("hidden_overflow", format("%.2g", found.probability));
  printFact("hidden_overflow_trial", trialInWords(found.example.data()));
}

void printFacts() {
  const ScenarioText text = scenarioText();
  printFact("scenario", scenarioName());
  printLine("title: " + plainText(text.title));
  printFact("story", text.story);
  printLine("outcome: " + plainText(text.outcome));
  printFact("has_hit", scenarioHasHit() ? "yes" : "no");
  Strings changes;
  if (text.hasRanges) changes.emplace_back("RANGES");
  if (text.hasCorrelations) changes.emplace_back("CORRELATIONS");
  printFact("table", text.table + (changes.empty() ? "" : " with " + join(changes, " and ")));
  printInputs();
  printCorrelations();
  printFact("classic_bytes_per_trial",
            std::to_string(Traffic{Reads::Floats, Writes::Flags}.bytesPerTrial()));
  printFact("tuned_bytes_per_trial",
            std::to_string(Traffic{Reads::Words, Writes::Total}.bytesPerTrial()));
  const Row reference = referenceFacts();
  for (const Field& fact : reference.fields()) printFact(fact.column, fact.text);
  printFact("resolution", format("%.3g", accuracy().ofInputs));
  printFact("resolution_cause", accuracy().cause);
  printHiddenOverflow();
  printFact("default_seed", std::to_string(kDefaultSeed));
  printFact("instructions", nameOf(widestInstructionSet()));
  printFact("cpu_vectorised", kCompilerVectorises ? "yes" : "no");
}

void printSample() {
  const ValueSample sample = sampleValues();
  printFact("sampled_trials", std::to_string(sample.trials));
  printFact("sampled_no_value", std::to_string(sample.withNoValue));
  printFact("sampled_nan", std::to_string(sample.byAccident));
}

void printInputCount() { printLine(std::to_string(inputsPerTrial())); }

void printCatalogueRow() {
  const auto nameOf = [](const ScenarioInput& input) { return std::string(input.name); };
  const Row reference = referenceFacts();
  const Row row = {{"scenario", scenarioName()},
                   {"table", scenarioText().table},
                   {"reference_kind", reference["reference_kind"]},
                   {"reference", reference["reference"]},
                   {"tolerance", reference["reference_tolerance"]},
                   {"inputs", join(mapped(scenarioInputs(), nameOf), " ")},
                   {"title", scenarioText().title}};
  std::string line;  // with no quoting, so that a shell can split it
  for (const Field& field : row.fields()) line += "," + plainText(field.text, ',');
  printLine(csvHeader(row));
  printLine(line.substr(1));
}

void printDistributions() {
  for (const distributions::FamilyFunctions& family :
       distributions::Families<distributions::EveryShape>::kAll)
    printLine(family.form);
  printLine("truncated(distribution,min,max)");
}

}  // namespace

int run(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "";
  const std::map<std::string, void (*)()> printers = {{"", printFacts},
                                                      {"sample", printSample},
                                                      {"inputs", printInputCount},
                                                      {"catalogue", printCatalogueRow},
                                                      {"distributions", printDistributions}};
  if (printers.count(what) == 0)
    fail("give sample, inputs, catalogue, distributions or nothing, not '%s'", what.c_str());
  printers.at(what)();
  return 0;
}

}  // namespace mc
