#include "framework.h"

#include <algorithm>
#include <random>
#include <set>

#include "../../src/analysis/methods/sobol.h"
#include "../../src/analysis/worker/cpu_counter.h"
#include "../../src/stats/intervals.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

uint32_t coordinateOf(const SobolDimension& dimension, uint64_t index) {
  uint32_t coordinate = dimension.origin;
  for (int bit = 0; bit < kIndexBits; ++bit) {
    if ((grayCode(index) >> bit & 1) != 0) coordinate ^= dimension.direction[bit];
  }
  return coordinate;
}

}  // namespace

TEST_CASE("the first Sobol points are the known ones") {
  const uint32_t eighths[3][8] = {
      {0, 4, 6, 2, 3, 7, 5, 1}, {0, 4, 2, 6, 3, 7, 1, 5}, {0, 4, 2, 6, 5, 1, 7, 3}};
  for (int dimension = 0; dimension < 3; ++dimension) {
    for (int index = 0; index < 8; ++index) {
      CHECK(coordinateOf(unscrambledDimension(dimension), index) == eighths[dimension][index]
                                                                        << 29);
    }
  }
  CHECK_THROWS(unscrambledDimension(kSobolDimensions));
}

TEST_CASE("scrambled points put one in each part of every axis, and in each box of the first two") {
  for (int dimension = 0; dimension < kSobolDimensions; ++dimension) {
    const SobolDimension scrambled = scrambledDimension(7, dimension % 32, dimension);
    std::set<uint32_t> parts;
    for (uint64_t index = 0; index < 256; ++index)
      parts.insert(coordinateOf(scrambled, index) >> 24);
    REQUIRE(parts.size() == 256);
  }
  const SobolDimension across = scrambledDimension(7, 0, 0);
  const SobolDimension down = scrambledDimension(7, 0, 1);
  std::set<uint32_t> boxes;
  for (uint64_t index = 0; index < 1024; ++index) {
    boxes.insert(coordinateOf(across, index) >> 28 << 6 | coordinateOf(down, index) >> 26);
  }
  CHECK(boxes.size() == 1024);
}

TEST_CASE("every seed, replicate and dimension has a scramble of its own") {
  std::set<uint32_t> origins;
  std::set<uint32_t> directions;
  for (int which = 0; which < 8; ++which) {
    const SobolDimension scrambled = scrambledDimension(which & 1, which >> 1 & 1, which >> 2);
    origins.insert(scrambled.origin);
    directions.insert(scrambled.direction[0]);
  }
  CHECK(origins.size() == 8);
  CHECK(directions.size() == 8);
}

TEST_CASE("the steady input is the snowball's angle, and no bit from 21 up moves it") {
  CHECK(kSteadyDimension == 4);
  const SobolNet net = makeSobolNet(3, 5);
  for (int bit = 0; bit < kIndexBits; ++bit) {
    CHECK((net.direction[bit].at[kSteadyDimension] == 0) == (bit >= kStratumBits));
  }
}

TEST_CASE("the replicates share out any trials, and have equal points at each power of two") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    const uint64_t begin = (random() >> 3) >> (random() % 61);
    const uint64_t end = begin + ((random() >> 3) >> (random() % 61));
    const uint64_t whole = roundToReplicates(end);
    uint64_t points = 0;
    for (uint32_t replicate = 0; replicate < kReplicates; ++replicate) {
      points += pointsOf(replicate, kReplicates, {begin, end}).size();
      REQUIRE(pointsOf(replicate, kReplicates, {0, whole}).end == whole / kReplicates);
    }
    REQUIRE(points == end - begin);
    REQUIRE(pointsOf(0, 1, {begin, end}).begin == begin);
  }
  CHECK(roundToReplicates(1) == 32);
  CHECK(roundToReplicates(1000000000) == 536870912);
  CHECK(roundToReplicates(kMaxTrials) == kMaxTrials);
}

TEST_CASE("Sobol's vector code counts any trials as the sequence does, on any threads") {
  using Counter = CpuCounter<sobol::Sequence>;
  std::mt19937_64 random(2);
  for (int round = 0; round < 40; ++round) {
    const uint64_t begin = round == 0 ? kMaxTrials - 5000 : (random() >> 3) >> (random() % 61);
    const Range trials = {
        begin, begin + (round == 0 ? 5000 : random() % (round % 8 == 0 ? 400000 : 40000))};
    const Task task = countingTask(kReplicates, trials);
    const auto wanted =
        Counter({1, InstructionSet::Portable}, 9, Counting::InOrder).run(task).counters;
    for (const InstructionSet instructions :
         {InstructionSet::Portable, InstructionSet::Avx2, InstructionSet::Avx512}) {
      if (instructions > widestInstructionSet()) continue;
      CHECK(Counter({round % 8 == 0 ? 3 : 1, instructions}, 9).run(task).counters == wanted);
    }
  }
}

TEST_CASE("Student's t has its tabled values") {
  CHECK(studentT(1) == doctest::Approx(12.706205));
  CHECK(studentT(2) == doctest::Approx(4.302653));
  CHECK(studentT(10) == doctest::Approx(2.228139));
  CHECK(studentT(31) == doctest::Approx(2.039513));
  CHECK(studentT(30, 0.001) == doctest::Approx(3.645959));
  CHECK(halfWidthOfMean({1, 2, 6}) == doctest::Approx(4.302653 * std::sqrt(7.0 / 3)));
}
