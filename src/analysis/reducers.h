// A reducer says what is kept of each trial. `make estimate` has one, and `make outcomes` three.
// Both processors run these functions.
//
// It keeps counters, which are whole numbers and so add up alike in any order, and sums of doubles,
// which are added in the one order that task.h fixes. It travels to a worker as its bytes, so it
// has no pointers and no padding.
#pragma once

#include <cmath>

#include "../scenario/accidents.h"

namespace mc {

constexpr int kMaxCounters = 12288;  // 48 KB, the shared memory that every GPU has

// ---- Hits: for each Kind in turn, a counter for each replicate ----------------------------------

struct HitReducer {
  uint32_t replicates;

  static const char* name() { return "hits"; }
  int counterCount() const { return kKinds * static_cast<int>(replicates); }
  static int sumCount() { return 0; }
  static int evaluations() { return 1; }
};

// ---- Ranks: one step of the search for percentiles ----------------------------------------------

// Keys are ordered as their values are, and every NaN has the last.
constexpr uint32_t kKeyOfNoValue = 0xFFFFFFFF;
constexpr uint32_t kSignBit = 0x80000000;

PORTABLE uint32_t keyOf(float value) {
  const uint32_t bits = bitsOfFloat(value);
  return value != value ? kKeyOfNoValue : bits ^ (bits & kSignBit ? ~0U : kSignBit);
}

PORTABLE float valueOfKey(uint32_t key) {
  return floatFromBits(key & kSignBit ? ~kSignBit & key : ~key);
}

// A window is the keys that start with some known bits. The reducer counts each window's keys by
// their next few bits, and leaves out all other keys.
struct RankReducer {
  static constexpr int kMaxWindows = 24;
  static constexpr uint32_t kUnused = 1;  // no window starts at this key

  uint32_t starts[kMaxWindows];
  int windows;
  uint32_t knownMask;
  int newBits;
  int bitsLeft;  // below the new ones

  static const char* name() { return "ranks"; }
  int counterCount() const { return windows << newBits; }
  PORTABLE static int sumCount() { return 0; }
  static int evaluations() { return 1; }

  PORTABLE bool isIn(int window, uint32_t key) const { return (key & knownMask) == starts[window]; }

  PORTABLE int counterOf(int window, uint32_t key) const {
    return window << newBits | static_cast<int>((key & ~knownMask) >> bitsLeft);
  }
};

// ---- The tally: histogram, bands, mean and deviation --------------------------------------------

// A slot is a pair of counters: misses, then hits. The histogram's come first, then each input's.
constexpr int kHistogramBins = 100;
constexpr int kSlotBelow = 0;
constexpr int kFirstBin = 1;
constexpr int kSlotAbove = kFirstBin + kHistogramBins;
constexpr int kSlotNoValue = kSlotAbove + 1;
constexpr int kHistogramSlots = kSlotNoValue + 1;
constexpr int kSlotAccidents = kHistogramSlots;  // counted a second time: in doubt, then NaN hits
constexpr int kBandBits = 5;
constexpr int kBandsPerInput = 1 << kBandBits;

// Bands are cut in the random number, so each is as likely as the next for any distribution. A
// stratum's midpoint lies between 1 and 1.5, and so has the stratum's number from bit 21 down.
PORTABLE int bandOfStratum(uint32_t midpointBits) {
  return static_cast<int>(midpointBits >> (22 - kBandBits)) & (kBandsPerInput - 1);
}

PORTABLE_CONSTEXPR int slotOfBand(int dimension, int band) {
  return kSlotAccidents + 1 + dimension * kBandsPerInput + band;
}

PORTABLE_CONSTEXPR int counterOfSlot(int slot, bool hit) { return 2 * slot + (hit ? 1 : 0); }

// Measured from one of the values, so that a narrow range far from zero loses no bits.
struct HistogramAxis {
  float origin;
  float placeOfOrigin;  // a place's whole part is its slot
  float binsPerUnit;

  PORTABLE int slotOf(float value) const {
    const float place = ::fmaf(value - origin, binsPerUnit, placeOfOrigin);
    const float above = kSlotAbove;
    const float notBelow = place > 0 ? place : 0;
    return static_cast<int>(notBelow < above ? notBelow : above) +
           (value != value ? kSlotNoValue : 0);
  }

  double lowEdgeOf(int slot) const {
    return origin + (slot - static_cast<double>(placeOfOrigin)) / binsPerUnit;
  }
};

struct TallyReducer {
  static constexpr int kPowers = 4;

  HistogramAxis axis;
  float centre;  // the median: it is within a deviation of the mean, so nothing cancels
  int bandedDimensions;
  float least;  // the sums take a smaller value as this, which gives an expected shortfall

  static const char* name() { return "tally"; }
  int counterCount() const { return counterOfSlot(slotOfBand(bandedDimensions, 0), false); }
  PORTABLE static int sumCount() { return kPowers; }
  static int evaluations() { return 1; }

  // Adds the first four powers of the distance from the centre, to sums that are `stride` apart.
  PORTABLE void addPowers(float value, double* sums, size_t stride) const {
    const double distance = static_cast<double>(value != value  ? centre
                                                : value < least ? least
                                                                : value) -
                            centre;
    const double square = distance * distance;
    sums[0] += distance;
    sums[stride] += square;
    sums[2 * stride] = ::fma(square, distance, sums[2 * stride]);
    sums[3 * stride] = ::fma(square, square, sums[3 * stride]);
  }
};

// ---- Pairs: which input matters -----------------------------------------------------------------

// It takes two independent trials, A and B, and for each factor a third: A with that factor from B.
struct PairReducer {
  static constexpr int kMaxInputs = 128;
  static constexpr int kSumsPerPart = 2;  // the pair's own come first, then each factor's

  uint8_t factorOf[kMaxInputs];
  int factors;
  uint32_t ofHit;  // 1 to take the hit, and 0 the value
  double centre;   // the mean

  static const char* name() { return "pairs"; }
  static int counterCount() { return 0; }
  static PORTABLE_CONSTEXPR int firstSumOf(int factor) { return kSumsPerPart * (1 + factor); }
  PORTABLE int sumCount() const { return firstSumOf(factors); }
  int evaluations() const { return 2 + factors; }

  PORTABLE double quantity(float value, bool hit) const {
    return static_cast<double>(ofHit != 0 ? static_cast<float>(hit) : value) - centre;
  }

  PORTABLE static void addPair(double a, double b, double* sums, size_t stride) {
    sums[0] += a + b;
    sums[stride] = ::fma(a, a, ::fma(b, b, sums[stride]));
  }

  PORTABLE static void addFactor(double a, double b, double mixed, double* sums, size_t stride) {
    const double change = mixed - a;
    sums[0] = ::fma(b, change, sums[0]);
    sums[stride] = ::fma(change, change, sums[stride]);
  }
};

}  // namespace mc
