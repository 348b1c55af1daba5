#include "framework.h"

#include <sys/stat.h>

#include <sstream>

#include "../../src/stats/intervals.h"
#include "../../src/sweep/measure.h"
#include "../../src/timing/row.h"
#include "../../src/timing/samples.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Table tableOf(const char* csv) {
  std::stringstream text(csv);
  return readTable(text, "a test's table");
}

constexpr double kRatedMhz = 2000;
constexpr ClockSample kQuiet = {0, 2000};
constexpr ClockSample kShared = {0.45, 2000};

// A card that gives these samples in turn, and the last from then on.
struct ScriptedCard {
  std::vector<ClockSample> samples;
  size_t taken;
  int timings;

  Result time() {
    return timeUndisturbed(
        kRatedMhz, [this] { return samples[std::min(taken++, samples.size() - 1)]; },
        [this](const std::function<void()>& sampleClock) -> Result {
          ++timings;
          sampleClock();
          return {};
        });
  }
};

Disturbance judged(std::initializer_list<ClockSample> samples) {
  Conditions conditions(kRatedMhz);
  for (const ClockSample sample : samples) conditions.add(sample);
  return conditions.disturbance();
}

Row roundAt(const char* rate) {
  return {{"numtrials", "1024"},
          {"megatrials_per_second", rate},
          {"spread", "0.001"},
          {"samples", "51"}};
}

// Of a KERNELS file that uses those knobs, on a run with no GPU of its own, and then of ours.
std::string cellsOf(const Strings& knobs, const std::string& where) {
  Settings settings = {};
  settings.lists = {{"BLOCKSIZES", "8"},
                    {"THREADS", "1"},
                    {"NUMTRIALS", "1024 8388608"},
                    {"KNOBS", "A=1,2 B=x,y"}};
  settings.userSources = {{Code::Kernels, Backend::Cuda, "k", {"mine.cu"}, knobs}};
  settings.where = where;
  Strings cells;
  for (const Subject& subject : subjectsOf(RunFolder("no such run"), settings)) {
    for (const CellNumber cell : subject.matrix.everyCell())
      cells.push_back(settingOf(subject.matrix.valuesOf(cell)));
  }
  return join(cells, "; ");
}

}  // namespace

TEST_CASE("a neighbour or a slow clock disturbs a timing, and a screen does not") {
  CHECK(judged({kQuiet, {0.04, 1900}}) == Disturbance::None);
  CHECK(judged({kQuiet, kShared, kQuiet}) == Disturbance::Neighbour);
  CHECK(judged({{0, 1400}}) == Disturbance::Throttled);
  CHECK(judged({{0, 1700}}) == Disturbance::None);
  CHECK(judged({kQuiet, {0, 1700}}) == Disturbance::Throttled);
}

TEST_CASE("a disturbed timing is waited out or repeated, within bounds, and always gives a row") {
  ScriptedCard waking = {{{0, 300}, kShared, kQuiet}, 0, 0};
  CHECK(waking.time().disturbance == Disturbance::None);
  CHECK(waking.timings == 1);

  ScriptedCard visited = {{kQuiet, kShared, kQuiet}, 0, 0};
  const Result second = visited.time();
  CHECK(second.disturbance == Disturbance::None);
  CHECK(second.clockMhz == 2000);
  CHECK(visited.timings == 2);

  ScriptedCard busy = {{kShared}, 0, 0};
  CHECK(busy.time().disturbance == Disturbance::Neighbour);
  CHECK(busy.timings == 1);

  ScriptedCard restless = {{}, 0, 0};
  for (int at = 0; at < 30; ++at) restless.samples.push_back(at % 3 == 1 ? kShared : kQuiet);
  CHECK(restless.time().disturbance == Disturbance::Neighbour);
  CHECK(restless.timings == 3);
}

TEST_CASE("a GPU's spread allows for a rerun, yet leaves a 10% change at 4M trials in sight") {
  CHECK(allowingForRerun({3.6e-6, 0.001, 51}).spread > 0.07);
  CHECK(allowingForRerun({12e-6, 0.001, 51}).spread < 0.04);
  CHECK(allowingForRerun({1, 0.2, 51}).spread == 0.2);
}

TEST_CASE("rounds give their median rate, and their whole range as the spread") {
  Table rounds = {roundAt("100"), roundAt("80"), roundAt("101"), roundAt("120")};
  CHECK_FALSE(areEnough(rounds));
  rounds.push_back(roundAt("99"));
  CHECK(areEnough(rounds));
  CHECK(areEnough({roundAt("0.01")}));
  const Row merged = mergeRounds(rounds);
  CHECK(merged["megatrials_per_second"] == "100");
  CHECK(merged["spread"] == "0.4000");
  CHECK(merged["samples"] == "255");
}

TEST_CASE("Wilson's interval gives the textbook's figures, and stays between 0 and 1") {
  CHECK(wilsonInterval(0.5, 100).low == doctest::Approx(0.403832));
  CHECK(wilsonInterval(0, 10).low == 0);
  CHECK(wilsonInterval(0, 10).high == doctest::Approx(0.277533));
  CHECK(wilsonInterval(1, 10).high == 1);
}

TEST_CASE("threads that are slower than one have waited only if it is by a millisecond") {
  const auto waited = [](const char* rate, const char* timer) {
    const Row one = {{"threads", "1"}, {"numtrials", "1024"}, {"megatrials_per_second", "300"}};
    const Row two = {
        {"threads", "2"}, {"numtrials", "1024"}, {"megatrials_per_second", rate}, {"timer", timer}};
    return threadsWaitedForCores({one, two});
  };
  CHECK_FALSE(waited("30", "ours"));
  CHECK(waited("0.3", "ours"));
  CHECK_FALSE(waited("0.3", "printed"));
}

TEST_CASE("a program's row has our timer's rate as its headline, and the printed one beside it") {
  const Row axes = {{"NUMTRIALS", "1048576"}, {"BLOCKSIZE", "32"}};
  const Subject program({Code::Program, Backend::Cuda, "", {"mine.cu"}, {}}, axes, axes, true);
  const auto rowFor = [&](const std::string& output, const Table& timed) {
    const Answer answer =
        readAnswers({output, {{"blocksize", "32"}, {"numtrials", "1048576"}}, 0})[0];
    return programRow({&program, 0, {}}, answer, timed,
                      {{"reference_kind", "exact"}, {"reference", "0.225"}});
  };
  const Row row = rowFor("1048576, 32, 6400.0, 22.51%",
                         tableOf("blocksize,megatrials_per_second,timer\n32,50000,ours\n"));
  CHECK(row["megatrials_per_second"] == "50000");
  CHECK(row["first_launch_megatrials_per_second"] == "6400");
  CHECK(row["check"] == "probability");

  const Row printed = rowFor("rate = 6400, probability = 29%", {});
  CHECK(printed["megatrials_per_second"] == "6400");
  CHECK(printed["timer"] == "printed");
  CHECK(printed["check"] == "failed");

  const Row monitored = rowFor("rate = 6400", tableOf("disturbed,timer\nneighbour,printed\n"));
  CHECK(monitored["megatrials_per_second"] == "6400");
  CHECK(monitored["disturbed"] == "neighbour");

  CHECK(rowFor("rate = 1, probability = 0.2", {})["check"] == "probability");
  CHECK(rowFor("rate = 1, probability = 350%", {})["check"] == "failed");
  CHECK(rowFor("rate = 0", {})["megatrials_per_second"].empty());
  CHECK_THROWS(rowFor("trials = 2048, rate = 1", {}));
  CHECK_THROWS(rowFor("rate = 1", tableOf("blocksize\n16\n")));
}

TEST_CASE("a run's lists only grow, and an empty BACKENDS stays both") {
  const Row both =
      unionOf({{"NUMTRIALS", "1024 16384"}, {"BACKENDS", "cuda"}, {"KNOBS", "A=2,1 B=x"}},
              {{"NUMTRIALS", "4096 16384"}, {"BACKENDS", ""}, {"KNOBS", "A=1,4 B=x"}});
  CHECK(both["NUMTRIALS"] == "1024 4096 16384");
  CHECK(both["BACKENDS"].empty());
  CHECK(both["KNOBS"] == "A=1,2,4 B=x");
}

TEST_CASE("a source has a cell for each setting of the knobs that change it, and no others") {
  CHECK(cellsOf({"B"}, "") ==
        "NUMTRIALS=1024 BLOCKSIZE=8 B=x; NUMTRIALS=1024 BLOCKSIZE=8 B=y; "
        "NUMTRIALS=8388608 BLOCKSIZE=8 B=x; NUMTRIALS=8388608 BLOCKSIZE=8 B=y; "
        "NUMTRIALS=1024 NUMT=1; NUMTRIALS=8388608 NUMT=1; NUMTRIALS=1024 NUMT=1");
}

TEST_CASE("WHERE chooses among the cells of the user's code, and leaves ours") {
  CHECK(cellsOf({"A", "B"}, "B == y && A * NUMTRIALS == 2K") ==
        "NUMTRIALS=1024 BLOCKSIZE=8 A=2 B=y; "
        "NUMTRIALS=1024 NUMT=1; NUMTRIALS=8388608 NUMT=1; NUMTRIALS=1024 NUMT=1");
  CHECK_THROWS_WITH(cellsOf({"A"}, "NUMT > 1"), doctest::Contains("no axis named NUMT"));
}

TEST_CASE("a new row is appended, and one that takes another's place is not there twice") {
  const RunFolder run(makeFolderIn(P_tmpdir));
  const Table columns = {{{"name", "N"}, {"role", "axis"}},
                         {{"name", "value"}, {"role", "measure"}}};
  const auto fileNumber = [&] {
    struct stat about = {};
    stat(run.pathOf("results.csv").c_str(), &about);
    return about.st_ino;
  };
  Rows rows(run, "results.csv", columns);
  rows.open();
  const auto first = fileNumber();
  rows.put({{"value", "10"}, {"N", "1"}});
  CHECK(fileNumber() == first);
  rows.put({{"N", "2"}, {"value", "20"}});
  rows.put({{"N", "1"}, {"value", "11"}});
  CHECK(readFile(run.pathOf("results.csv")) == "N,value\n1,11\n2,20\n");
  removeFolder(run.pathOf(""));
}

TEST_CASE("the released columns keep their order and meaning, with the knobs straight after") {
  Table released = readTable("scripts/view/migrate/columns.csv");
  released.push_back({{"name", "UNROLL"}, {"role", "knob"}});
  Table today = describeColumns({"UNROLL"});
  today.resize(released.size());
  CHECK(csvOf(today, released.front()) == csvOf(released));
}

TEST_CASE("an estimate is written with the digits that its interval supports") {
  CHECK(inWords({0.224906444, 0.224507124, 0.225306269}) ==
        "0.22491 (95% interval 0.22451 to 0.22531)");
  CHECK(inWords(wilsonInterval(0, 1000)) == "0 (95% interval 0 to 0.0038)");
}
