// Trials that the formula could not work out: their value is infinite, or a NaN that nobody meant.
#pragma once

#include <cmath>

#include "../util/portable.h"

namespace mc {

// A signalling NaN. Arithmetic makes another NaN of it on every processor, and makes none like it.
constexpr uint32_t kBitsOfNoValue = 0x7F800475;

PORTABLE bool isFinite(float value) { return ::fabsf(value) < floatFromBits(0x7F800000); }
PORTABLE bool isAccident(float value) {
  return !isFinite(value) && (bitsOfFloat(value) != kBitsOfNoValue);
}

// What an estimate counts. Any comparison with a NaN is false, so a header that calls one a hit has
// seen to it. Whether any other accident is a hit is in doubt.
enum Kind { kHit, kNanHit, kDoubtful, kKinds };

// A trial's marks hold a small counter for each kind, so that one addition counts all three.
constexpr int kBitsOfMark = 10;
constexpr int kMostMarked = 512;  // trials in one sum

PORTABLE uint32_t marksOf(float value, bool hit) {
  const bool isNanHit = hit && value != value;
  const uint32_t accident = isNanHit ? 1U << kNanHit * kBitsOfMark : 1U << kDoubtful * kBitsOfMark;
  return (hit ? 1 : 0) | (isAccident(value) ? accident : 0);
}

// A sweep's kernels mark hits alone.
enum class Marking { Hits, EveryKind };

PORTABLE uint32_t countOf(int kind, uint32_t marks) {
  return marks >> kind * kBitsOfMark & ((1U << kBitsOfMark) - 1);
}

}  // namespace mc
