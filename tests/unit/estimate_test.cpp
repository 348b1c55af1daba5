#include "framework.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "../../src/cpu/kernels.h"
#include "../../src/estimate/plan.h"
#include "../../src/estimate/team.h"
#include "../../src/estimate/trials.h"
#include "../../src/study/progress.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

Tally countToGoal(Method method, const Goal& goal, const Counter& count) {
  Tally total = {0, 0, Hits(rulesOf(method).replicates)};
  while (judge(method, goal, total) == Verdict::GoOn) {
    const uint64_t stop = nextStop(method, goal, total.reached);
    total = joined(total, {stop, 0, count({total.reached, stop})});
  }
  return total;
}

Counter counterFor(Method method, uint64_t seed) {
  if (method == Method::Plain)
    return [seed](Range some) { return Hits{fusedOnCpu(cpuWith(1), seed, some)}; };
  const Replicates replicates = makeReplicates(seed);
  return [replicates](Range some) { return sobolOnCpu(cpuWith(1), replicates, some); };
}

Counter neverHits(Method method) {
  return [method](Range /*some*/) { return Hits(rulesOf(method).replicates); };
}

// A run's folder, for plans of up to three shards.
struct ScratchRun {
  ScratchRun() {
    REQUIRE(mkdtemp(&plan.runFolder.assign("/tmp/estimate-test-XXXXXX")[0]) != nullptr);
    mkdir((plan.runFolder + "/shards").c_str(), 0700);
  }

  ~ScratchRun() {
    for (uint64_t number = 1; number <= plan.shards; ++number)
      unlink((plan.shard(number).path() + ".txt").c_str());
    rmdir((plan.runFolder + "/shards").c_str());
    rmdir(plan.runFolder.c_str());
  }

  // In slices of 700 trials, read back from the disk before each.
  void countShard(uint64_t number, const Counter& count) const {
    for (Shard shard = plan.shard(number); shard.left().size() > 0; shard = plan.shard(number)) {
      const uint64_t begin = shard.left().begin;
      const uint64_t end = std::min({begin + 700, nextMilestone(begin), shard.left().end});
      shard.add({end, 1, count({begin, end})});
      shard.save("a CPU");
    }
  }

  Plan plan;
};

}  // namespace

TEST_CASE("over 200 seeds the interval at the stop holds the exact value, by either method") {
  const double exact = 0.225014207;
  for (const Method method : {Method::Plain, Method::Sobol}) {
    const Goal goal = method == Method::Plain ? parseGoal("0.5%", 0) : parseGoal("2e-4", 0);
    int held = 0;
    for (uint64_t seed = 1; seed <= 200; ++seed) {
      const Answer answer =
          rulesOf(method).answerFrom(countToGoal(method, goal, counterFor(method, seed)));
      REQUIRE(answer.halfWidth <= goal.tolerance * (goal.relative ? answer.probability : 1));
      held += answer.low <= exact && exact <= answer.high ? 1 : 0;
    }
    INFO(std::string(nameOf(method)));
    CHECK(held >= 180);
    CHECK(held <= 198);  // nor is it needlessly wide
  }
}

TEST_CASE("plain sampling stops within a thirtieth of the trials that it needs") {
  const Counter aQuarter = [](Range some) { return Hits{some.size() / 4}; };
  const Goal goal = parseGoal("1e-7", 0);
  const double needed = 1.959964 * 1.959964 * 0.25 * 0.75 / 1e-14;
  const double stop = static_cast<double>(countToGoal(Method::Plain, goal, aQuarter).reached);
  CHECK(stop >= needed);
  CHECK(stop <= needed * 31 / 30);
  CHECK(forecastTrials(Method::Plain, goal, {1 << 20, 0, {1 << 18}}) == stop);
}

TEST_CASE("an event that never happens meets no relative tolerance, and does not run for ever") {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    const Tally givenUp = countToGoal(method, parseGoal("1%", 0), neverHits(method));
    CHECK(givenUp.reached == kTrialsToSeeAHit);
    CHECK(judge(method, parseGoal("1%", 0), givenUp) == Verdict::NoHits);

    const Goal capped = parseGoal("1%", 4 * kTrialsToSeeAHit);
    CHECK(judge(method, capped, countToGoal(method, capped, neverHits(method))) == Verdict::Capped);

    const Answer rare =
        rulesOf(method).answerFrom(countToGoal(method, parseGoal("1e-6", 0), neverHits(method)));
    CHECK(rare.low == 0);
    CHECK(rare.high > 4e-7);
    CHECK(rare.high <= 2e-6);
  }
}

TEST_CASE("a tolerance that no count could reach is given up at once") {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    const Goal goal = parseGoal("1e-30", 0);
    const Tally total = countToGoal(method, goal, counterFor(method, 1));
    CHECK(total.reached == 32768);
    CHECK(judge(method, goal, total) == Verdict::OutOfReach);
  }
}

TEST_CASE("a tolerance is a number or a percentage, between nothing and everything") {
  CHECK(parseGoal("2.5%", 0).tolerance == 0.025);
  CHECK(parseGoal("2.5%", 0).relative);
  CHECK_FALSE(parseGoal("1e-7", 0).relative);
  for (const char* bad :
       {"", "%", "0", "-1e-3", "1", "100%", "nan", "0x1p-9", "1%%", "1e-3 ", "1e"}) {
    CHECK_THROWS(parseGoal(bad, 0));
  }
}

TEST_CASE("replicates far from the reference fail the check, though a binomial count would pass") {
  const Expectation quarter = {Basis::Exact, 0.25, 0};
  Tally total = {32 << 20, 0, Hits(kReplicates)};
  for (int replicate = 0; replicate < kReplicates; ++replicate)
    total.hits[replicate] = (1 << 18) + replicate % 2 * 20 - 10;
  CHECK_NOTHROW(requireNearReference("they give", Method::Sobol, total, quarter));
  for (uint64_t& hits : total.hits) hits += 30;
  CHECK_THROWS(requireNearReference("they give", Method::Sobol, total, quarter));
  CHECK_NOTHROW(requireNearReference("it gives", Method::Plain,
                                     {total.reached, 0, {sumOf(total.hits)}}, quarter));
}

TEST_CASE("a worker that is off by one hit in one replicate fails its check") {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    const Counter right = counterFor(method, 2);
    const Counter wrong = [&](Range some) -> Hits {
      Hits hits = right(some);
      ++hits.back();
      return hits;
    };
    CHECK_NOTHROW(requireSameStart({5, 50000}, right, right));
    CHECK_THROWS(requireSameStart({5, 50000}, wrong, right));
  }
}

TEST_CASE("shards give the totals of one count at every milestone, by either method") {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    for (const uint64_t shards : {1, 2, 3}) {
      ScratchRun run;
      run.plan.method = method;
      run.plan.trials = 8192;
      run.plan.shards = shards;
      const Counter count = counterFor(method, 4);
      CHECK_THROWS(run.plan.allTotals());
      for (uint64_t number = 1; number <= shards; ++number) run.countShard(number, count);
      const std::vector<Tally> totals = run.plan.allTotals();
      REQUIRE(totals.size() == 4);
      for (size_t at = 0; at < totals.size(); ++at) {
        CHECK(totals[at].reached == 1024U << at);
        CHECK(totals[at].hits == count({0, totals[at].reached}));
      }
    }
  }
}

TEST_CASE("a shard's file, cut short anywhere, never gives a wrong count") {
  for (const Method method : {Method::Plain, Method::Sobol}) {
    ScratchRun run;
    run.plan.method = method;
    run.plan.trials = 4096;
    run.plan.shards = 1;
    const Counter count = counterFor(method, 4);
    run.countShard(1, count);
    const std::string path = run.plan.shard(1).path() + ".txt";
    const Hits whole = count({0, 4096});
    for (auto size = std::ifstream(path.c_str(), std::ios::ate).tellg(); size > 0;) {
      REQUIRE(truncate(path.c_str(), size -= 1) == 0);
      const Tally read = run.plan.shard(1).tally();
      REQUIRE(
          (read.reached == 0 ? sumOf(read.hits) == 0 : read.reached == 4096 && read.hits == whole));
    }
    CHECK(run.plan.missingShards() == std::vector<uint64_t>{1});
  }
}

TEST_CASE("slices follow each other, go forward, and stay within what is wanted") {
  std::mt19937_64 random(8);
  for (int round = 0; round < 500; ++round) {
    const uint64_t begin = (random() >> 3) >> (random() % 61);
    const Range wanted = {begin, begin + 1 + ((random() >> 3) >> (random() % 61))};
    std::vector<double> appetites(1 + random() % 5);
    for (double& appetite : appetites)
      appetite = static_cast<double>(1 + (random() >> (24 + random() % 40)));
    uint64_t reached = begin;
    for (const Range slice : cutSlices(wanted, appetites)) {
      REQUIRE(slice.begin == reached);
      REQUIRE(slice.end >= reached);
      reached = slice.end;
    }
    REQUIRE(reached > begin);
    REQUIRE(reached <= wanted.end);
  }
  const std::vector<Range> slices = cutSlices({0, 4096}, {3e9, 1e9});
  CHECK(slices[0].size() == 3072);
  CHECK(slices[1].size() == 1024);
}

TEST_CASE("the progress line gives the share, the rate and the time left") {
  CHECK(progressLine(1e9, 3e9, 1234) == " 25.0% at 1 MegaTrials/s, 1:01:42 left");
}
