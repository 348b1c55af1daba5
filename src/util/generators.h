// The published generators that the RNG is made of.
#pragma once

#include "portable.h"

namespace mc {

struct PhiloxBlock {
  uint32_t x, y, z, w;
};

// Philox4x32-10: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3"
// (SC 2011). It scrambles a counter under a key, so any block can be had without those before it.
PORTABLE PhiloxBlock philox(PhiloxBlock block, uint64_t key) {
  uint32_t keyLow = static_cast<uint32_t>(key);
  uint32_t keyHigh = static_cast<uint32_t>(key >> 32);
  MC_UNROLL
  for (int round = 0; round < 10; ++round) {
    const uint64_t first = uint64_t{0xD2511F53} * block.x;
    const uint64_t second = uint64_t{0xCD9E8D57} * block.z;
    block = {static_cast<uint32_t>(second >> 32) ^ block.y ^ keyLow, static_cast<uint32_t>(second),
             static_cast<uint32_t>(first >> 32) ^ block.w ^ keyHigh, static_cast<uint32_t>(first)};
    keyLow += 0x9E3779B9;
    keyHigh += 0xBB67AE85;
  }
  return block;
}

// sfc32: Chris Doty-Humphrey's Small Fast Chaotic generator, from PractRand. A word costs five
// instructions. The caller holds the counter, so that generators in step can share one.
struct Sfc32 {
  uint32_t a, b, c;

  PORTABLE uint32_t next(uint32_t counter) {
    const uint32_t word = a + b + counter;
    a = b ^ (b >> 9);
    b = c * 9;
    c = ((c << 21) | (c >> 11)) + word;
    return word;
  }
};

// `Width` of them, stored so that a loop over the lanes becomes vector code.
template <int Width>
struct Sfc32Lanes {
  uint32_t a[Width], b[Width], c[Width];

  PORTABLE void set(uint32_t lane, Sfc32 generator) {
    a[lane] = generator.a;
    b[lane] = generator.b;
    c[lane] = generator.c;
  }

  PORTABLE void next(uint32_t counter, uint32_t* __restrict__ words) {
    for (uint32_t lane = 0; lane < Width; ++lane) {
      Sfc32 generator = {a[lane], b[lane], c[lane]};
      words[lane] = generator.next(counter);
      set(lane, generator);
    }
  }
};

// The last step of Austin Appleby's MurmurHash3. No two words give the same result, so a uniform
// word stays exactly uniform, while words that are near each other come out unrelated.
PORTABLE uint32_t mixBits(uint32_t word) {
  word = (word ^ (word >> 16)) * 0x85EBCA6B;
  word = (word ^ (word >> 13)) * 0xC2B2AE35;
  return word ^ (word >> 16);
}

}  // namespace mc
