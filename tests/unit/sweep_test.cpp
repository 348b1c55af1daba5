#include "framework.h"

#include <sstream>

#include "../../src/study/disturbance.h"
#include "../../src/study/row.h"
#include "../../src/study/statistics.h"
#include "../../src/sweep/findings.h"
#include "../../src/sweep/model.h"
#include "../../src/sweep/program.h"
#include "../../src/sweep/rounds.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Table tableOf(const char* csv) {
  std::stringstream text(csv);
  return readTable(text, "a test's table");
}

constexpr double kRatedMhz = 2000;
constexpr Look kQuiet = {0, 2000};
constexpr Look kShared = {0.45, 2000};

// A card that gives these looks in turn, and the last from then on.
struct ScriptedCard {
  std::vector<Look> looks;
  size_t taken;
  int timings;

  Result time() {
    return timeUndisturbed(
        kRatedMhz, [this] { return looks[std::min(taken++, looks.size() - 1)]; },
        [this](const std::function<void()>& look) -> Result {
          ++timings;
          look();
          return {};
        });
  }
};

Disturbance judged(std::initializer_list<Look> looks) {
  Conditions conditions(kRatedMhz);
  for (const Look look : looks) conditions.add(look);
  return conditions.disturbance();
}

Row roundAt(const char* rate, const char* hits = "247") {
  return {{"numtrials", "1024"},
          {"hits", hits},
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
  for (int at = 0; at < 30; ++at) restless.looks.push_back(at % 3 == 1 ? kShared : kQuiet);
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
  CHECK_THROWS(mergeRounds({roundAt("100"), roundAt("100", "248")}));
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
  const auto waited = [](const char* rate) {
    const Row one = {{"threads", "1"}, {"numtrials", "1024"}, {"megatrials_per_second", "300"}};
    const Row two = {{"threads", "2"}, {"numtrials", "1024"}, {"megatrials_per_second", rate}};
    return threadsWaitedForCores({one, two});
  };
  CHECK_FALSE(waited("30"));
  CHECK(waited("0.3"));
}

TEST_CASE("a program's row has our timer's rate as its headline, and the printed one beside it") {
  const Row facts = {{"reference_kind", "exact"}, {"reference", "0.225"}};
  const SweepCell cell = {"cuda", "program", "32", "1048576", "-"};
  const Table timed = tableOf("blocksize,megatrials_per_second,timer\n32,50000,ours\n");
  const Row row = programRow(cell, readPrinted("6400 0.2251 0.00005 32 -"), timed, facts);
  CHECK(row["megatrials_per_second"] == "50000");
  CHECK(row["first_launch_megatrials_per_second"] == "6400");
  CHECK(row["check"] == "probability");

  const Row printed = programRow(cell, readPrinted("6400 0.29 0.005 - -"), {}, facts);
  CHECK(printed["megatrials_per_second"] == "6400");
  CHECK(printed["timer"] == "printed");
  CHECK(printed["check"] == "failed");

  const Table lookedAt = tableOf("disturbed,timer\nneighbour,printed\n");
  const Row watched = programRow(cell, readPrinted("6400 - - - -"), lookedAt, facts);
  CHECK(watched["megatrials_per_second"] == "6400");
  CHECK(watched["disturbed"] == "neighbour");

  CHECK(programRow(cell, readPrinted("1 0.2 0.05 - -"), {}, facts)["check"] == "probability");
  CHECK(programRow(cell, readPrinted("1 3.5 0.05 - -"), {}, facts)["check"] == "failed");
  CHECK_THROWS(programRow(cell, readPrinted("0 - - - -"), {}, facts));
  CHECK_THROWS(programRow(cell, readPrinted("1 - - - 2048"), {}, facts));
  CHECK_THROWS(programRow(cell, readPrinted("1 - - - -"), tableOf("blocksize\n16\n"), facts));
}
