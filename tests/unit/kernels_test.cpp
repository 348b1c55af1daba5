#include "framework.h"

#include <random>

#include "../../src/sampling/rng.h"
#include "../../src/timing/cpu/kernels.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

TEST_CASE("every kernel, instruction set and thread count gives one hit count") {
  std::mt19937_64 random(4);
  for (int round = 0; round < 12; ++round) {
    const uint64_t seed = random();
    const uint64_t trials = kTrialsPerGroup * (1 + random() % 23);
    const uint64_t wanted = countOneByOne({1, InstructionSet::Portable}, seed, {0, trials});
    for (const InstructionSet instructions :
         {InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512}) {
      if (instructions > widestInstructionSet()) continue;
      const Cpu cpu = {static_cast<int>(1 + random() % 7), instructions};
      HostArray<Flag> flags(trials);
      classicOnCpu(cpu, makeInputTables(cpu, seed, trials), flags);
      CHECK(sumFlags(cpu, flags) == wanted);
      CHECK(tunedOnCpu(cpu, makeWordTables(cpu, seed, trials)) == wanted);
      CHECK(fusedOnCpu(cpu, seed, {0, trials}) == wanted);
    }
  }
}

TEST_CASE("any range of trials counts the same whole, cut in two, or one by one") {
  std::mt19937_64 random(5);
  for (int round = 0; round < 300; ++round) {
    const uint64_t begin = (random() >> 3) >> (random() % 61);
    const uint64_t middle = begin + random() % 3000;
    const uint64_t end = middle + random() % 3000;
    const uint64_t wanted = countOneByOne(cpuWith(1), 9, {begin, end});
    CHECK(fusedOnCpu(cpuWith(1), 9, {begin, end}) == wanted);
    CHECK(fusedOnCpu(cpuWith(1), 9, {begin, middle}) + fusedOnCpu(cpuWith(1), 9, {middle, end}) ==
          wanted);
  }
}

TEST_CASE("shares cover a range exactly, and differ in size by one at most") {
  std::mt19937_64 random(6);
  for (int round = 0; round < 500; ++round) {
    const uint64_t begin = random() % 1000;
    const Range whole = {begin, begin + ((random() >> 2) >> (random() % 62))};
    const uint64_t parts = 1 + random() % 100;
    uint64_t reached = begin;
    for (uint64_t part = 0; part < parts; ++part) {
      const Range share = shareOf(whole, part, parts);
      REQUIRE(share.begin == reached);
      REQUIRE(share.size() - whole.size() / parts <= 1);
      reached = share.end;
    }
    CHECK(reached == whole.end);
  }
}

TEST_CASE("tables that do not fit are refused with both sizes") {
  CHECK_NOTHROW(requireRoom("GPU", 1000, 28, 28000));
  CHECK_THROWS_WITH(requireRoom("GPU", (uint64_t{1} << 32) + 1024, 28, 6e9),
                    "skipped: its tables need 120.26 GB of GPU memory, and 6.00 GB is free");
  CHECK_THROWS(requireRoom("host", kMaxTrials, 16, hostBytesFree()));
}
