// A stretch of trials, and how it is shared out.
#pragma once

#include "portable.h"

namespace mc {

// The trials from `begin` up to, but not including, `end`.
struct Range {
  uint64_t begin;
  uint64_t end;

  PORTABLE uint64_t size() const { return end - begin; }
};

// Share number `part` of `parts`, from 0. Shares differ in size by one at most.
inline Range shareOf(Range whole, uint64_t part, uint64_t parts) {
  const uint64_t size = whole.size() / parts;
  const uint64_t larger = whole.size() % parts;
  const uint64_t begin = whole.begin + part * size + (part < larger ? part : larger);
  return {begin, begin + size + (part < larger ? 1 : 0)};
}

// The largest power of two that is at most `number`, or 1.
inline uint64_t powerOfTwoWithin(uint64_t number) {
  return uint64_t{1} << (63 - __builtin_clzll(number | 1));
}

// Kernels take whole blocks of trials. A range is some of those, by number, and two ragged ends.
struct Cut {
  Range before;
  Range whole;
  Range after;
};

inline Cut cutAtMultiples(Range range, uint64_t block) {
  const Range whole = {divideRoundingUp(range.begin, block), range.end / block};
  if (whole.begin >= whole.end) return {range, {0, 0}, {range.end, range.end}};
  return {{range.begin, whole.begin * block}, whole, {whole.end * block, range.end}};
}

}  // namespace mc
