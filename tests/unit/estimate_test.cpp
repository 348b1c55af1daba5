#include "framework.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <random>

#include "../../src/analysis/estimate/plan.h"
#include "../../src/analysis/methods/plain.h"
#include "../../src/analysis/methods/sobol.h"
#include "../../src/analysis/runner.h"
#include "../../src/analysis/worker/cpu_counter.h"
#include "../../src/scenario/reference.h"
#include "../../src/util/files.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

using Hits = std::vector<uint64_t>;
using Counter = std::function<Hits(Range trials)>;

std::vector<Method> bothMethods() { return {methodNamed("plain"), methodNamed("sobol")}; }

HitCount countToGoal(Method method, const Goal& goal, const Counter& count) {
  Totals total = emptyTotals(countingTask(method.replicates, {0, 0}));
  while (goal.judge(total.hitCount()) == Verdict::GoOn) {
    const uint64_t stop = goal.nextStop(total.reached);
    total.add(Totals{stop, 0, count({total.reached, stop}), {}});
  }
  return total.hitCount();
}

std::shared_ptr<Processor> processorFor(Method method, uint64_t seed) {
  if (method.hasReplicates())
    return std::make_shared<CpuCounter<sobol::Sequence>>(cpuWith(1), seed);
  return std::make_shared<CpuCounter<plain::Sequence>>(cpuWith(1), seed);
}

Counter counterFor(Method method, uint64_t seed) {
  const auto processor = processorFor(method, seed);
  return [=](Range some) { return processor->run(countingTask(method.replicates, some)).counters; };
}

Counter neverHits(Method method) {
  return [method](Range /*some*/) { return Hits(size_t{kKinds} * method.replicates); };
}

struct ScratchRun {
  ScratchRun(Method method, uint64_t trials, uint64_t shards) {
    REQUIRE(mkdtemp(&folder[0]) != nullptr);
    mkdir((folder + "/shards").c_str(), 0700);
    plan.run = RunFolder(folder);
    plan.method = method;
    plan.trials = trials;
    plan.shards = shards;
  }

  ~ScratchRun() { removeFolder(folder); }

  // In slices of 700 trials, read back from the disk before each.
  void countShard(uint64_t number, const Counter& count) const {
    for (Shard shard = plan.shard(number); shard.left().size() > 0; shard = plan.shard(number)) {
      const uint64_t begin = shard.left().begin;
      const uint64_t end = std::min({begin + 700, nextMilestone(begin), shard.left().end});
      shard.totalsToExtend().add(Totals{end, 1, count({begin, end}), {}});
      shard.save("a CPU");
    }
  }

  std::string folder = "/tmp/estimate-test-XXXXXX";
  Plan plan;
};

struct OneHitTooMany final : Processor {
  explicit OneHitTooMany(Processor& processor) : sound(processor) {}

  PartialSums run(const Task& task) override {
    PartialSums result = sound.run(task);
    ++result.counters.back();
    return result;
  }

  Processor& sound;
};

}  // namespace

TEST_CASE("over 200 seeds the interval at the stop holds the exact value, by either method") {
  const double exact = 0.225014207;
  for (const Method method : bothMethods()) {
    const Goal goal(method, method.hasReplicates() ? "2e-4" : "0.5%", 0);
    int held = 0;
    for (uint64_t seed = 1; seed <= 200; ++seed) {
      const Estimate found = countToGoal(method, goal, counterFor(method, seed)).estimate();
      REQUIRE(found.halfWidth() <= (method.hasReplicates() ? 2e-4 : 0.005 * found.value));
      held += found.low <= exact && exact <= found.high ? 1 : 0;
    }
    INFO(std::string(method.name));
    CHECK(held >= 180);
    CHECK(held <= 198);  // nor is it needlessly wide
  }
}

TEST_CASE("plain sampling stops within a thirtieth of the trials that it needs") {
  const Counter aQuarter = [](Range some) { return Hits{some.size() / 4, 0, 0}; };
  const Goal goal(methodNamed("plain"), "1e-7", 0);
  const double needed = 1.959964 * 1.959964 * 0.25 * 0.75 / 1e-14;
  const double stop =
      static_cast<double>(countToGoal(methodNamed("plain"), goal, aQuarter).trials());
  CHECK(stop >= needed);
  CHECK(stop <= needed * 31 / 30);
  CHECK(goal.forecastTrials({1 << 18, 1 << 20}) == stop);
}

TEST_CASE("an event that never happens meets no relative tolerance, and does not run for ever") {
  for (const Method method : bothMethods()) {
    const Goal open(method, "1%", 0);
    const HitCount givenUp = countToGoal(method, open, neverHits(method));
    CHECK(givenUp.trials() == kTrialsToSeeAHit);
    CHECK(open.judge(givenUp) == Verdict::NoHits);

    const Goal capped(method, "1%", 4 * kTrialsToSeeAHit);
    CHECK(capped.judge(countToGoal(method, capped, neverHits(method))) == Verdict::Capped);

    const Estimate rare = countToGoal(method, {method, "1e-6", 0}, neverHits(method)).estimate();
    CHECK(rare.low == 0);
    CHECK(rare.high > 4e-7);
    CHECK(rare.high <= 2e-6);
  }
}

TEST_CASE("a tolerance that no count could reach is given up at once") {
  for (const Method method : bothMethods()) {
    const Goal goal(method, "1e-30", 0);
    const HitCount count = countToGoal(method, goal, counterFor(method, 1));
    CHECK(count.trials() == 32768);
    CHECK(goal.judge(count) == Verdict::OutOfReach);
  }
}

TEST_CASE("a tolerance is a number or a percentage, between nothing and everything") {
  const auto wanted = [](const char* tolerance) {
    return Goal(methodNamed("plain"), tolerance, 0).halfWidthWanted({1, 2});
  };
  CHECK(wanted("2.5%") == 0.0125);
  CHECK(wanted("1e-7") == 1e-7);
  for (const char* bad :
       {"", "%", "0", "-1e-3", "1", "100%", "nan", "0x1p-9", "1%%", "1e-3 ", "1e"}) {
    CHECK_THROWS(wanted(bad));
  }
}

TEST_CASE("replicates far from the reference fail the check, though a binomial count would pass") {
  const Expectation quarter = {Basis::Exact, 0.25, 0};
  Hits hits;
  while (hits.size() < kReplicates) hits.push_back((1 << 18) + hits.size() % 2 * 20 - 10);
  CHECK(isPlausible({hits, 32 << 20}, quarter));
  for (uint64_t& each : hits) each += 30;
  const HitCount count(hits, 32 << 20);
  CHECK_FALSE(isPlausible(count, quarter));
  CHECK(isPlausible({count.hits(), count.trials()}, quarter));
}

TEST_CASE("a worker that is off by one hit in one replicate fails its check") {
  for (const Method method : bothMethods()) {
    const auto right = processorFor(method, 2);
    OneHitTooMany wrong(*right);
    const Task task = countingTask(method.replicates, {5, 50000});
    CHECK_NOTHROW(requireSameStart(*right, *right, task));
    CHECK_THROWS(requireSameStart(wrong, *right, task));
  }
}

TEST_CASE("shards give the totals of one count at every milestone, by either method") {
  for (const Method method : bothMethods()) {
    for (const uint64_t shards : {1, 2, 3}) {
      const ScratchRun run(method, 8192, shards);
      const Counter count = counterFor(method, 4);
      CHECK_THROWS(run.plan.allTotals());
      for (uint64_t number = 1; number <= shards; ++number) run.countShard(number, count);
      const std::vector<Totals> totals = run.plan.allTotals();
      REQUIRE(totals.size() == 4);
      for (size_t at = 0; at < totals.size(); ++at) {
        CHECK(totals[at].reached == 1024U << at);
        CHECK(totals[at].counters == count({0, totals[at].reached}));
      }
    }
  }
}

TEST_CASE("a shard's file, cut short anywhere, never gives a wrong count") {
  for (const Method method : bothMethods()) {
    const ScratchRun run(method, 4096, 1);
    const Counter count = counterFor(method, 4);
    run.countShard(1, count);
    const std::string path = run.plan.shard(1).path() + ".txt";
    const Hits whole = count({0, 4096});
    for (auto size = static_cast<off_t>(readFile(path).size()); size > 0;) {
      REQUIRE(truncate(path.c_str(), --size) == 0);
      const Totals read = run.plan.shard(1).totals();
      REQUIRE((read.reached == 0 ? read.hitCount().hits() == 0
                                 : read.reached == 4096 && read.counters == whole));
    }
    CHECK(run.plan.missingShards() == std::vector<uint64_t>{1});
  }
}

TEST_CASE("totals keep every bit of a sum through their text") {
  const Totals saved = {7, 0.5, {0, UINT64_MAX}, {0.1, -5e-324, INFINITY}};
  const Totals read = parseTotals(textOf(saved), {0, 0, Hits(2), Sums(3)});
  CHECK(read.counters == saved.counters);
  CHECK(read.sums == saved.sums);
  CHECK_THROWS(parseTotals(textOf(saved), {0, 0, Hits(2), Sums(4)}));
}

TEST_CASE("slices follow each other, go forward, and stay within what is wanted") {
  std::mt19937_64 random(8);
  for (int round = 0; round < 500; ++round) {
    const uint64_t begin = (random() >> 3) >> (random() % 61);
    const Range wanted = {begin, begin + 1 + ((random() >> 3) >> (random() % 61))};
    std::vector<double> capacities(1 + random() % 5);
    for (double& capacity : capacities)
      capacity = static_cast<double>(1 + (random() >> (24 + random() % 40)));
    uint64_t reached = begin;
    for (const Range slice : cutSlices(wanted, capacities)) {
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
  CHECK(progressLine(1e9, 3e9, 8.1e5) == " 25.0% at 0.81 MegaTrials/s, 1:01:44 left");
}
