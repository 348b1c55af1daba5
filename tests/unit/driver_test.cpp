#include "framework.h"

#include <unistd.h>

#include <sstream>

#include "../../src/timing/driver.h"
#include "../../src/timing/row.h"
#include "../../src/timing/samples.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

// All that is written to a descriptor while this lives.
class Capture {
 public:
  explicit Capture(int descriptor) : descriptor_(descriptor), saved_(dup(descriptor)) {
    std::fflush(nullptr);
    dup2(fileno(file_), descriptor_);
  }
  ~Capture() {
    dup2(saved_, descriptor_);
    close(saved_);
    std::fclose(file_);
  }

  std::string text() const {
    std::string text(4096, '\0');
    text.resize(pread(descriptor_, &text[0], text.size(), 0));
    return text;
  }

 private:
  int descriptor_;
  int saved_;
  std::FILE* file_ = std::tmpfile();
};

constexpr uint64_t kHostHits = 235944;

ListedKernel kernelCounting(const char* name, uint64_t hits) {
  return {name, "",
          [hits](uint64_t /*seed*/) -> Result {
            Result result;
            result.trials = 1048576;
            result.hits = hits;
            result.timing = {1, 0, 1};
            return result;
          },
          nullptr};
}

void parse(std::vector<std::string> words, const std::vector<Option>& options) {
  words.insert(words.begin(), "test");
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(&word[0]);
  parseOptions(static_cast<int>(argv.size()), argv.data(), "", options);
}

}  // namespace

TEST_CASE("the one writer of CSV guards a formula, and the reader takes the guard off") {
  const Table rows = {{{"unit", "=1+1"}, {"flag", "-O2"}, {"number", "-1e+3"}, {"name", "@a\n"}}};
  CHECK(csvOf(rows) == "unit,flag,number,name\n\"'=1+1\",-O2,-1e+3,\"'@a \"\n");
  std::istringstream text(csvOf(rows));
  CHECK(readTable(text, "text").at(0)["unit"] == "=1+1");
}

TEST_CASE("a count that is off by one gets no row and both counts, and the next kernel goes on") {
  Driver driver({kernelCounting("wrong", kHostHits + 1), kernelCounting("right", kHostHits)});
  parse({"--csv", "--kernel=all"}, driver.optionsWith({}));
  int status = 0;
  std::stringstream rows;
  std::string complaints;
  {
    const Capture output(STDOUT_FILENO);
    const Capture errors(STDERR_FILENO);
    status = driver.measureAndPrint([] { return kHostHits; });
    rows << output.text();
    complaints = errors.text();
  }
  CHECK(status != 0);
  CHECK(complaints.find("wrong: counted 235945 hits where the host counts 235944") == 0);
  const Table printed = readTable(rows, "the rows");
  REQUIRE(printed.size() == 1);
  CHECK(printed[0]["kernel"] == "right");
}

TEST_CASE("kernels need plain names, all different") {
  CHECK_THROWS_WITH(Driver({kernelCounting("a", 0), kernelCounting("a", 0)}),
                    "the kernel name 'a' is taken");
  for (const char* name : {"all", "", "a b", "a,b", "../a", "-a"}) {
    CHECK_THROWS(Driver({kernelCounting(name, 0)}));
  }
}

TEST_CASE("options take either form, and refuse what they cannot use") {
  uint64_t seed = 0;
  bool csv = false;
  const std::vector<Option> options = {seedOption(seed), switchOption("csv", "", csv)};
  CHECK(seed == 475);
  parse({"--seed", "7"}, options);
  CHECK(seed == 7);
  parse({"--seed=18446744073709551615", "--csv"}, options);
  CHECK(seed == ~uint64_t{0});
  CHECK(csv);
  CHECK_THROWS_WITH(parse({"--seed"}, options), "--seed needs a value");
  CHECK_THROWS_WITH(parse({"--csv=1"}, options), "--csv takes no value");
  CHECK_THROWS_WITH(parse({"--fast"}, options), "unknown option '--fast': try --help");
  CHECK_THROWS_WITH(parse({"stray"}, options), "unknown option 'stray': try --help");
  CHECK_THROWS(parse({"--seed=18446744073709551616"}, options));
}

TEST_CASE("a count that changes between launches is refused") {
  SteadyCount count;
  count.record(0);
  count.record(0);
  CHECK_THROWS(count.record(1));
}

TEST_CASE("a timing is the median, with the quartiles' distance as its spread") {
  const Timing timing = summarise({100, 2, 4, 3, 1});
  CHECK(timing.seconds == 3);
  CHECK(timing.spread == doctest::Approx(2.0 / 3));
  CHECK(summarise({1, 2}).seconds == 1.5);
  CHECK(sampleRepeatedly([] { return 1e-6; }).samples == 51);
  CHECK(sampleRepeatedly([] { return 10.0; }).samples == 3);
}

TEST_CASE("a result prints as a row, with the released columns first, and as the course's line") {
  Result result;
  result.scenario = "snowball";
  result.kernel = "classic";
  result.blockSize = 128;
  result.trials = (uint64_t{1} << 32) + 1024;
  result.seed = 7;
  result.hits = result.trials / 4;
  result.bytesPerTrial = 28;
  result.timing = {2, 0.01, 3};
  result.withPinnedTransfersSeconds = 4;
  result.resources = {18, 0, 32};
  result.watts = 500;
  result.joulesPerLaunch = 1073.74208;
  result.clockMhz = 1980.2;
  result.disturbance = Disturbance::Neighbour;
  CHECK(csvOf({rowOf(result)}) ==
        "scenario,backend,kernel,blocksize,threads,numtrials,seed,hits,probability,"
        "megatrials_per_second,spread,samples,warm_megatrials_per_second,"
        "first_launch_megatrials_per_second,with_transfers_megatrials_per_second,"
        "gigabytes_per_second,occupancy,lane_use,origin,clock_mhz,disturbed,check,timer,"
        "with_pinned_transfers_megatrials_per_second,registers,local_bytes,shared_bytes,watts,"
        "nanojoules_per_trial\n"
        "snowball,cuda,classic,128,,4294968320,7,1073742080,0.25,2147.4842,0.0100,3,,,,60.1296,,,"
        "measured,1980,neighbour,count,ours,1073.7421,18,0,32,500.0,250.0000\n");
  CHECK(courseLine(result) ==
        "Number of Trials = 4294968320, Blocksize =      128, MegaTrials/Second =  2147.4842, "
        "Probability =  25.00%");
}

TEST_CASE("a table reads back what it wrote, and refuses a row that is cut short") {
  std::stringstream text(csvOf({{{"a", "1"}, {"b", "x, \"y\""}}, {{"c", "3"}}}));
  const Table table = readTable(text, "t");
  REQUIRE(table.size() == 2);
  CHECK(table[0]["b"] == "x, \"y\"");
  CHECK(table[1]["a"].empty());
  CHECK(table[1].count("c") == 3);
  for (const char* broken : {"a,b\n1\n", "a,b\n1,2"}) {
    std::stringstream cut(broken);
    CHECK_THROWS_WITH(readTable(cut, "t"), "t, line 2: the row is not whole");
  }
}
