#include "framework.h"

#include <sstream>

#include "../../src/stats/intervals.h"
#include "../../src/timing/disturbance.h"
#include "../../src/timing/row.h"
#include "../../src/timing/sweep/findings.h"
#include "../../src/timing/sweep/model.h"
#include "../../src/timing/sweep/program_cell.h"
#include "../../src/timing/sweep/rounds.h"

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

TEST_CASE("the model's arithmetic, on limits with round numbers") {
  const Table results = tableOf(
      "backend,kernel,numtrials,blocksize,megatrials_per_second,occupancy,lane_use,disturbed\n"
      "cuda,classic,1000000,256,1,0.1,1,no\n"
      "cuda,classic,1000,8,1,1,1,no\n"
      "cuda,classic,1000000,8,1,1,1,no\n"
      "cuda,classic,1000000,128,1,1,1,no\n"
      "cuda,classic,1000000,64,1,1,1,neighbour\n"
      "cuda,tuned,1000000,128,1,1,1,no\n");
  std::string predicted;
  for (const Row& row : predictClassic(results, readTable("tests/inputs/limits.csv"), 28)) {
    predicted += row["limit"] + ',' + row["predicted_seconds"] + ' ';
  }
  CHECK(predicted == "launch,5.25e-06 dispatch,0.000255 memory,0.000105 occupancy,0.000504 ");
}

TEST_CASE("the model gives the release's figures for the release's rows") {
  const std::string run = "tests/format1/gpu/";
  CHECK(csvOf(predictClassic(readTable(run + "results.csv"), readTable(run + "limits.csv"), 28)) ==
        csvOf(readTable(run + "model.csv")));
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
  const Cell cell = {{Backend::Cuda, SourceKind::Program, "", "mine.cu", {}}, "32", "1048576", {}};
  const auto rowFor = [&](const char* output, const Table& timed) {
    const PrintedResult printed =
        readResult(output, {{"blocksize", "32"}, {"numtrials", "1048576"}},
                   readTable("scripts/import/labels.csv"));
    return programRow(cell, printed, timed, {{"reference_kind", "exact"}, {"reference", "0.225"}});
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
  const Lists both =
      unionOf({{"NUMTRIALS", "1024 16384"}, {"BACKENDS", "cuda"}, {"KNOBS", "A=2,1 B=x"}},
              {{"NUMTRIALS", "4096 16384"}, {"BACKENDS", ""}, {"KNOBS", "A=1,4 B=x"}});
  CHECK(both["NUMTRIALS"] == "1024 4096 16384");
  CHECK(both["BACKENDS"].empty());
  CHECK(both["KNOBS"] == "A=2,1,4 B=x");
}

TEST_CASE("a source has a cell for each setting of the knobs that change it, and no others") {
  const Lists lists = {{"BLOCKSIZES", "8"},
                       {"THREADS", "1"},
                       {"NUMTRIALS", "1024 8388608"},
                       {"KNOBS", "A=1,2 B=x,y"}};
  Strings binaries;
  for (const Cell& cell :
       cellsOf(lists, {{Backend::Cuda, SourceKind::Kernels, "k", "mine.cu", {"B"}},
                       {Backend::OpenMp, SourceKind::PlainLoop, "h", "", {}}})) {
    binaries.push_back(cell.binary());
  }
  CHECK(join(binaries, " ") ==
        "k/kernels-8-1024@B+x k/kernels-8-1024@B+y k/kernels-8-8388608@B+x k/kernels-8-8388608@B+y "
        "h/plain_loop");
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
