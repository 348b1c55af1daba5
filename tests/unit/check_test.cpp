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
  InputTable table = {input, {}, {}, 0};
  for (const Trial& trial : trials) table.values.push_back(trial[input]);
  table.sorted = table.values;
  std::sort(table.sorted.begin(), table.sorted.end());
  return table;
}

// Of a program that makes that change, and allocates b's table before a's, then any other.
bool agrees(const Change& change, const std::vector<InputTable>& others = {}) {
  const Problem problem = ramp();
  const Trials trials = drawTrials(problem, kCount);
  Flags flags = {{}, 0, 0, 0};
  for (const TrialOutcome& outcome : outcomesOf(problem, trials, kCount, change))
    flags.hits.push_back(outcome.isHit);
  std::vector<InputTable> tables = {tableOf(trials, 1), tableOf(trials, 0)};
  tables.insert(tables.end(), others.begin(), others.end());
  return Comparison(problem, tables, &flags).agrees();
}

TEST_CASE("tables with one range may come in any order") { CHECK(agrees({})); }

TEST_CASE("a spare array is not taken for a fixed input's table") {
  CHECK(agrees({}, {tableOf(Trials(kCount, Trial(1)), 0)}));
}

TEST_CASE("a rough constant is rounding at the edge, and a wrong one is not") {
  CHECK(agrees([](Trial& trial) { trial[0] *= 1.002F; }));
  CHECK_FALSE(agrees([](Trial& trial) { trial[0] *= 1.01F; }));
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
