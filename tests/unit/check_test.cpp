#include <algorithm>
#include <cmath>

#include "../../src/check/comparison.h"
#include "../../src/check/program.h"
#include "../../src/scenario/draw.h"
#include "framework.h"

namespace mc {
namespace {

constexpr size_t kCount = 50000;

// Two inputs share a range, so only the flags can tell their tables apart.
Problem ramp() {
  const Distribution range = distributions::uniform(10, 20);
  const Formula formula = [](const float* in) {
    return TrialOutcome{2 * in[0] - in[1], 2 * in[0] - in[1] < in[2]};
  };
  return {"ramp",
          false,
          true,
          "gap",
          {{"a", "", range}, {"b", "", range}, {"reach", "", distributions::fixed(15)}},
          formula,
          {Basis::None, 0, 1},
          {}};
}

InputTable tableOf(const Trials& trials, size_t input) {
  InputTable table = {{input, 0, 0, 0}, {}, {}, 0};
  for (const Trial& trial : trials) table.values.push_back(trial[input]);
  table.sorted = table.values;
  std::sort(table.sorted.begin(), table.sorted.end());
  return table;
}

Flags flagsOf(const Trials& trials, const std::function<void(Trial&)>& change) {
  const Calls calls = callsOf(ramp(), trials, Edges::Sharp, {"", change, 0});
  return {mapped(calls, [](Call call) { return call == Call::Hit; }), 0, 0, 0};
}

// Of a program that makes that change, and allocates b's table before a's, then any other.
bool agrees(const std::function<void(Trial&)>& change, const std::vector<InputTable>& others = {}) {
  const Problem problem = ramp();
  const Trials trials = drawTrials(problem, kCount);
  const Flags flags = flagsOf(trials, change);
  std::vector<InputTable> tables = {tableOf(trials, 1), tableOf(trials, 0)};
  append(tables, others);
  return anyOf(Assignment::allFor(problem, tables), [&](const Assignment& each) {
    return Witness::of(flags).disagreement(callsOf(problem, each.trials(), Edges::Nudged)) == 0;
  });
}

TEST_CASE("tables with one range may come in any order") { CHECK(agrees({})); }

TEST_CASE("a spare array is not taken for a fixed input's table") {
  CHECK(agrees({}, {tableOf(Trials(kCount, Trial(1)), 0)}));
}

TEST_CASE("a rough constant is rounding at the edge, and a wrong one is not") {
  CHECK(agrees([](Trial& trial) { trial[0] *= 3.14F / 3.14159F; }));
  CHECK_FALSE(agrees([](Trial& trial) { trial[0] *= 1.002F; }));
}

TEST_CASE("errors that cancel in a count are found, and narrowed to one trial in a few runs") {
  const Trials trials = drawTrials(ramp(), kCount);
  const Calls calls = callsOf(ramp(), trials, Edges::Nudged);
  const Flags right = flagsOf(trials, {});
  Flags flags = right;
  for (size_t at = 999; at < kCount; at += 1000) flags.hits[at] = !flags.hits[at];
  int runs = 0;
  const auto printed = [&](const Numbers& chosen) {
    double hits = 0;
    for (size_t at = 0; at < kCount; ++at) hits += flags.hits[chosen[at % chosen.size()]] ? 1 : 0;
    ++runs;
    return Share{std::round(1e4 * hits / kCount) / 1e4, 0.5e-4};
  };
  Witness counter(printed, kCount);
  CHECK(counter.disagreement(calls) == doctest::Approx(0.001).epsilon(0.2).scale(0));
  const Witness::Finding found = counter.oneTrial(calls);
  CHECK(found.trial % 1000 == 999);
  CHECK(found.share.value == (right.hits[found.trial] ? 0 : 1));
  CHECK(runs < 25);
}

TEST_CASE("a definition is told from a call and a declaration") {
  CHECK(functionsDefinedIn("int f(int);\n// int g() {\nint\nmain (void)\n{ if (f(1)) { h(); } }") ==
        std::set<std::string>{"main"});
}

TEST_CASE("launches are rewritten, and other angle brackets and quoted text are not") {
  CHECK(rewrittenForCpu("a::k<4> << <g, b >> >(x);\n") == "standin::launch(a::k<4> ,g, b )(x);\n");
  CHECK(rewrittenForCpu("k<<<1'024, b>>>(x);\n") == "standin::launch(k,1'024, b)(x);\n");
  for (const char* text :
       {"cout << \"n = \" << n;\n", "cout << ',' << n;\n", "puts(\"k<<<1, 2>>>()\");\n",
        "A<B<C<int>>> f(x);\n", "operator<< <T>(a);\n"})
    CHECK(rewrittenForCpu(text) == text);
}

TEST_CASE("comments and quoted text are no evidence") {
  const SourceText source("// txv 15 35\nfloat dtxs, HoleAX = -10.f, b = 1e1;\nputs(\"sv\");\n",
                          "a.cu");
  CHECK(source.hasName("tx"));
  CHECK(source.hasName("ax"));
  CHECK(source.hasNeighbours(-10, 10));
  CHECK_FALSE(source.hasName("txv"));
  CHECK_FALSE(source.hasName("sv"));
  CHECK_FALSE(source.hasNumber(15));
  CHECK(source.find("puts") == "a.cu:3");
}

TEST_CASE("a bound belongs to the input that its name stands for") {
  const SourceText source("float TXMIN = -10.f, THMAX=80;\n#define MIN_G (20)\n", "a.cu");
  CHECK(source.boundsOf("tx", "min") == std::vector<double>{-10});
  CHECK(source.boundsOf("theta", "max") == std::vector<double>{80});
  CHECK(source.boundsOf("g", "min") == std::vector<double>{20});
  CHECK(source.boundsOf("txv", "min").empty());
}

TEST_CASE("only CUDA's names are blamed on the stand-in") {
  CHECK(blamesStandIn("a.cu:3:1: error: 'float4' does not name a type"));
  CHECK(blamesStandIn("a.cu:1:10: fatal error: curand_kernel.h: No such file or directory"));
  CHECK(blamesStandIn("/usr/include/curand.h:4:1: error: 'libraryPropertyType' was not declared"));
  CHECK_FALSE(blamesStandIn("cuda.cu:3:1: error: 'halflen' was not declared in this scope"));
  CHECK_FALSE(blamesStandIn("a.cu:3:1: error: 'current' was not declared; did you mean '__x'?"));
}

TEST_CASE("memcheck's report gives the fault and its line") {
  const std::string report =
      "========= Invalid __global__ write of size 4 bytes\n"
      "=========     at kernel(float *, int *)+0x5d0 in proj05.cu:32\n";
  CHECK(contains(memoryFault(report), "the kernel writes past the end"));
  CHECK(placeOfFault(report) == "proj05.cu:32");
  CHECK(memoryFault("========= Error: Device not supported\n").empty());
}

}  // namespace
}  // namespace mc
