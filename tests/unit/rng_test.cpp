#include "framework.h"

#include <set>
#include <vector>

#include "../../src/sampling/rng.h"
#include "../../src/timing/cpu/kernels.h"

using namespace mc;  // NOLINT(google-build-using-namespace)

namespace {

void checkBlock(PhiloxBlock got, PhiloxBlock wanted) {
  CHECK(got.x == wanted.x);
  CHECK(got.y == wanted.y);
  CHECK(got.z == wanted.z);
  CHECK(got.w == wanted.w);
}

}  // namespace

TEST_CASE("Philox4x32-10 gives the known answers of Random123") {
  checkBlock(philox({0, 0, 0, 0}, 0), {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8});
  checkBlock(philox({~0U, ~0U, ~0U, ~0U}, ~uint64_t{0}),
             {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd});
  checkBlock(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, 0x299f31d0a4093822),
             {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1});
}

// PractRand's seeding for 12345. The answers are those in the tests of maloquacious/prng.
TEST_CASE("sfc32 gives the known answers") {
  Sfc32 generator = {0, 12345, 0};
  uint32_t counter = 1;
  while (counter <= 12) generator.next(counter++);
  for (const uint32_t wanted : {235160590U, 2967261163U, 116171463U, 2882324903U, 362604721U,
                                4227106926U, 1933307004U, 1608300071U, 2256615412U, 2701957640U}) {
    CHECK(generator.next(counter++) == wanted);
  }
}

TEST_CASE("a seed's hit count never changes") {
  CHECK(fusedOnCpu(cpuWith(), 475, {0, 4194304}) == 943326);
  CHECK(fusedOnCpu(cpuWith(), 475, {0, 16777216}) == 3775677);
  CHECK(fusedOnCpu(cpuWith(), 0, {0, 1048576}) == 235803);
  CHECK(fusedOnCpu(cpuWith(), ~uint64_t{0}, {kMaxTrials - 1048576, kMaxTrials}) == 236236);
}

TEST_CASE("the high halves of the seed and of the run both count") {
  const uint64_t high = uint64_t{1} << 32;
  const std::set<uint32_t> starts = {Sampler(1, 1).next(0).at[0],
                                     Sampler(1 + high, 1).next(0).at[0],
                                     Sampler(1, 1 + high).next(0).at[0]};
  CHECK(starts.size() == 3);
}

TEST_CASE("each field has 21 bits of its own") {
  const Words zeros = {};
  int bitsIn[6] = {};
  for (int bit = 0; bit < 128; ++bit) {
    Words words = {};
    words.at[bit / 32] = 1U << (bit % 32);
    int moved = 0;
    for (int field = 0; field < 6; ++field) {
      if (stratumMidpoint(words, field) == stratumMidpoint(zeros, field)) continue;
      ++moved;
      ++bitsIn[field];
    }
    CHECK(moved <= 1);
  }
  for (const int bits : bitsIn) CHECK(bits == kStratumBits);
}

TEST_CASE("the outermost strata lie half a stratum inside the range") {
  for (int field = 0; field < 6; ++field) {
    CHECK(stratumMidpoint({{0, 0, 0, 0}}, field) == 1 + 0.25 / (1 << kStratumBits));
    CHECK(stratumMidpoint({{~0U, ~0U, ~0U, ~0U}}, field) == 1.5 - 0.25 / (1 << kStratumBits));
  }
}

TEST_CASE("a lane gives the words of its run") {
  SamplerLanes lanes;
  lanes.startGroup(475, 2);
  Sampler sampler(475, 2 * kSubsequencesPerGroup + 3);
  for (uint32_t step = 0; step < kTrialsPerSubsequence; ++step) {
    CHECK(lanes.next(3, step).at[kWordsPerTrial - 1] == sampler.next(step).at[kWordsPerTrial - 1]);
  }
}

TEST_CASE("tailBits bits are even, and unrelated between inputs and between trials") {
  const auto chiSquare = [](int otherField, uint64_t trialsLater) {
    std::vector<double> counts(256);
    for (uint64_t trial = 0; trial < uint64_t{256} * 400; ++trial) {
      const uint32_t first = tailBitsOf(tailWordOf(7, trial), 1);
      const uint32_t second = tailBitsOf(tailWordOf(7, trial + trialsLater), otherField);
      ++counts[first >> 28 << 4 | second >> 28];
    }
    double sum = 0;
    for (const double count : counts) sum += (count - 400) * (count - 400) / 400;
    return sum;  // 255, give or take 23
  };
  CHECK(chiSquare(2, 0) < 370);
  CHECK(chiSquare(0, 1) < 370);
  CHECK(chiSquare(1, 1) < 370);
  CHECK(chiSquare(1, uint64_t{1} << 32) < 370);
}
