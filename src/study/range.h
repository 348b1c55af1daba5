// A stretch of trials, and how it is shared out.
#pragma once

#include "../trial/portable.h"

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

}  // namespace mc
