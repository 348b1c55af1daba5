#include "framework.h"

#include <sstream>

#include "../../bench/figures.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Table tableOf(const char* text) {
  std::istringstream stream(text);
  return readTable(stream, "a test's table");
}

}  // namespace

TEST_CASE("the bench keeps each name's best, and earlier rows that were not measured again") {
  const Table measured =
      tableOf("name,megatrials_per_second,side\nfused,90,ours\nfused,500,ours\nfused,400,ours\n");
  const Table format1 = tableOf("name,megatrials_per_second\nfused,600\ntuned,195\ncub,130\n");
  CHECK(csvOf(bestOfEach(measured, format1)) ==
        "name,megatrials_per_second,side\nfused,500,ours\ntuned,195,ours\ncub,130,baseline\n");
}

TEST_CASE("the bench compares only what it has both sides of") {
  const std::string text =
      describeRates(tableOf("name,megatrials_per_second\nfused,500\nsobol,1500\ncub,130\n"));
  CHECK(text.find("fused                          500   3.000x\n") != std::string::npos);
  CHECK(text.find("cub") == std::string::npos);
  CHECK(describeTurnaround(tableOf("name,seconds\nmake-sweep,12\n")).empty());
  CHECK(
      describeTurnaround(tableOf("name,seconds\nmake-sweep,12\ncourse-loop,36\n")).find("3.00x") !=
      std::string::npos);
}

TEST_CASE("plain sampling's time is scaled by the square of the half-widths, and Sobol's is not") {
  const Table times = timesToAnswer(tableOf("method,trials,low,high,seconds\n"
                                            "sobol,1024,0.49,0.51,2\nplain,5000,0.3,0.7,3\n"),
                                    0.02);
  CHECK(csvOf(times) ==
        "method,tolerance,trials,seconds,trials_counted\n"
        "sobol,0.02,1024,2.0000,1024\nplain,0.02,500000,300.0000,5000\n");
  CHECK(describeTimesToAnswer(times).find("150x sooner") != std::string::npos);
}
